// Turns entities' looks, and the bursts that plugins play, into the glows and particles of a frame.
import type { Effect } from '@portalspace/client';
import type { Glow, Spray } from '@portalspace/frame';
import { type Position, rotate, times } from '@portalspace/space';
import { vehicleKit } from './vehicles/kit.ts';
import type { DrawnEntity } from './actors.ts';

/** After a stall, an emitter does not make up for more than this. */
const CATCH_UP_SECONDS = 1;

function middleOf({ position, rotation, actor }: DrawnEntity): Position {
  const [east, north, up] = actor ? rotate(rotation, times(actor.model.center, actor.scale)) : [0, 0, 0];
  return { x: position.x + east, y: position.y + north, z: position.z + up, cell: position.cell };
}

export function createEntityEffects(): (
  entities: Map<number, DrawnEntity>,
  bursts: Effect<'particles'>[],
  seconds: number,
) => { glows: Glow[]; sprays: Spray[] } {
  let lastSeconds = -Infinity;
  return (entities, bursts, seconds) => {
    const overSeconds = Math.min(CATCH_UP_SECONDS, seconds - lastSeconds);
    lastSeconds = seconds;
    const glows: Glow[] = [];
    const sprays: Spray[] = bursts.map((burst) => {
      const drawn = entities.get(burst.at.entityId ?? NaN);
      return { ...burst, position: drawn ? middleOf(drawn) : burst.at, overSeconds: 0 };
    });
    for (const drawn of entities.values()) {
      const kit = drawn.machine && vehicleKit();
      if (kit && drawn.machine) {
        glows.push(...kit.glowsOf(drawn.machine));
        sprays.push(...kit.spraysOf(drawn.machine, seconds, overSeconds));
      }
      const { glow, particles } = drawn.entity.look ?? {};
      if (glow) glows.push({ ...glow, position: middleOf(drawn) });
      if (!particles) continue;
      const count = Math.floor(seconds * particles.count) - Math.floor((seconds - overSeconds) * particles.count);
      if (count > 0) sprays.push({ ...particles, position: middleOf(drawn), count, overSeconds });
    }
    return { glows, sprays };
  };
}
