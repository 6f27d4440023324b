// Whatever falls into deep water throws up spray and is heard. Each page works that out for itself.
import type { ClientEntity, Effect } from '@portalspace/client';
import type { Position } from '@portalspace/space';

export interface Splash {
  spray: Effect<'particles'>;
  sound: Omit<Effect<'sound'>, 'type'> & { at: Position };
}

/** In metres a second. Slower is wading in or bobbing, and faster is a teleport. */
const SPEED = { min: 2, full: 12, max: 100 };
/** In one frame. A tipped load of crates needs no more. */
const SPLASHES_MAX = 4;
/** A slap, and then the hiss of the spray. */
const NOTES = [
  { hertz: 180, seconds: 0.07 },
  { hertz: 700, seconds: 0.16 },
  { hertz: 420, seconds: 0.14 },
];

/** `force` is from 0 to 1. */
function splashAt(at: Position, force: number): Splash {
  const flight = { speed: 1.2 + 1.5 * force, rise: 2 + 2.5 * force, gravity: 9.8, seconds: 0.6 + 0.4 * force };
  return {
    spray: {
      type: 'particles',
      at,
      color: 0xe4f4fa,
      count: Math.round(30 + 70 * force),
      size: 0.11,
      spread: 0.4,
      ...flight,
    },
    sound: { at, wave: 'noise', notes: NOTES, volume: 0.15 + 0.3 * force, range: 40 },
  };
}

/** Call the result each frame. `levelAt` is -Infinity where there is no deep water. */
export function createSplashes(
  levelAt: (position: Position) => number,
): (entities: Iterable<Pick<ClientEntity, 'id' | 'position'>>, seconds: number) => Splash[] {
  let last = { seconds: 0, heights: new Map<number, number>() };
  return (entities, seconds) => {
    const heights = new Map<number, number>();
    const splashes: Splash[] = [];
    for (const { id, position } of entities) {
      heights.set(id, position.z);
      const before = last.heights.get(id) ?? position.z;
      const speed = (before - position.z) / (seconds - last.seconds);
      if (!(speed > SPEED.min && speed < SPEED.max) || splashes.length === SPLASHES_MAX) continue;
      const level = levelAt(position);
      if (before > level && position.z <= level)
        splashes.push(splashAt({ ...position, z: level }, Math.min(1, speed / SPEED.full)));
    }
    last = { seconds, heights };
    return splashes;
  };
}
