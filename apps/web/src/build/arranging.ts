// What moving, turning, scaling and copying do to things. Nothing here is sent or shown.
import { BUILT_KEY_PREFIX, SCALE_RANGE } from '@portalspace/protocol';
import { clamp, cosDegrees, type Position, sinDegrees } from '@portalspace/space';
import type { Load, Thing } from './state.ts';
import type { Spot, Surfaces } from './surfaces.ts';

type Ground = Pick<Surfaces, 'positionOf' | 'spotAt' | 'groundAt'>;

export const GRID = { meters: 0.5, degrees: 15 };

export const roundTo = (value: number, step: number): number => Number((Math.round(value / step) * step).toFixed(4));
const wrap = (degrees: number): number => ((roundTo(degrees, 0.1) % 360) + 360) % 360;

export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** To millimetres, which keeps an exported file readable. The heading stays unless the spot has one. */
export function standing({ placement, look }: Thing, { x, y, z, cell, heading }: Spot): Thing {
  const position = {
    x: roundTo(x, 0.001),
    y: roundTo(y, 0.001),
    ...(z !== undefined && { z: roundTo(z, 0.001) }),
    cell,
    heading: roundTo(wrap(heading ?? placement.position.heading ?? 0), 0.1),
  };
  return { look, placement: { ...placement, position } };
}

export function resized({ placement, look }: Thing, wanted: number): Thing {
  const scale = clamp(roundTo(wanted, 0.01), SCALE_RANGE.min, SCALE_RANGE.max);
  if (scale === look.scale) return { placement, look };
  return { look: { ...look, scale }, placement: { ...placement, traits: { ...placement.traits, scale } } };
}

/** What a group turns about: its middle, at the height of its lowest member. */
export function anchorOf(ground: Ground, things: readonly Thing[]): Position {
  const positions = things.map(({ placement }) => ground.positionOf(placement.position));
  const mean = (axis: 'x' | 'y'): number => positions.reduce((sum, at) => sum + at[axis], 0) / positions.length;
  return { x: mean('x'), y: mean('y'), z: Math.min(...positions.map(({ z }) => z)), cell: positions[0].cell };
}

/** Things as a group that can be put down anywhere. */
export function gather(ground: Ground, things: readonly Thing[], id: string): Load {
  const anchor = anchorOf(ground, things);
  const pieces = things.map(({ placement: { position, archetype, props, traits, script, part }, look }) => {
    const blueprint = {
      archetype,
      ...(props && { props }),
      ...(traits && { traits }),
      ...(script && { script }),
      ...(part && { part }),
    };
    const [x, y] = [position.x - anchor.x, position.y - anchor.y].map((meters) => roundTo(meters, 0.001));
    const height = position.z === undefined ? {} : { z: roundTo(position.z - anchor.z, 0.001) };
    return { look, piece: { ...blueprint, offset: { x, y, ...height, heading: position.heading } } };
  });
  return { id, pieces, heading: 0, scale: 1 };
}

/** A group with its anchor at a spot. If that is on the terrain, so are the members that have no height of their own. */
export function layOut(ground: Ground, { pieces, heading, scale }: Load, at: Spot, keys: readonly string[]): Thing[] {
  const anchor = ground.positionOf(at);
  const [cos, sin] = [scale * cosDegrees(heading), scale * sinDegrees(heading)];
  return pieces.map(({ piece: { offset, ...blueprint }, look }, index) => {
    const x = anchor.x + offset.x * cos + offset.y * sin;
    const y = anchor.y - offset.x * sin + offset.y * cos;
    const terrain = offset.z === undefined && at.z === undefined ? ground.groundAt(x, y) : undefined;
    const spot = ground.spotAt({ x, y, z: terrain ?? anchor.z + (offset.z ?? 0) * scale }, anchor.cell);
    const { part } = blueprint;
    // A new copy of a prefab is named after the first of its pieces.
    const copy = part && keys[pieces.findIndex(({ piece }) => piece.part?.copy === part.copy)];
    const thing = {
      look,
      placement: { key: keys[index], ...blueprint, ...(part && { part: { ...part, copy: copy! } }), position: spot },
    };
    const placed = standing(thing, { ...spot, heading: (offset.heading ?? 0) + heading });
    return scale === 1 ? placed : resized(placed, look.scale * scale);
  });
}

export const freshKeys = ({ pieces }: Load): string[] => pieces.map(() => BUILT_KEY_PREFIX + randomId());

interface Motion {
  to?: Spot;
  degrees?: number;
  factor?: number;
}

/** The same things with their anchor moved `to` a spot, turned about it by `degrees`, and grown from it by `factor`. */
export function rearranged(ground: Ground, things: readonly Thing[], motion: Motion): Thing[] {
  return laidOutAgain(ground, things, motion).map(({ look, placement }, index) => {
    const { part } = things[index].placement;
    return { look, placement: { ...placement, ...(part && { part }) } };
  });
}

function laidOutAgain(ground: Ground, things: readonly Thing[], { to, degrees = 0, factor = 1 }: Motion): Thing[] {
  const { z, ...level } = anchorOf(ground, things);
  const isOnTerrain = things.some(({ placement }) => placement.position.z === undefined);
  const keys = things.map(({ placement }) => placement.key);
  const load = { ...gather(ground, things, ''), heading: degrees, scale: factor };
  if (to || !isOnTerrain) return layOut(ground, load, to ?? { ...level, z }, keys);
  // The anchor is not on the terrain itself, so those above it keep their heights by it, and the rest by the terrain.
  const lifted = layOut(ground, load, { ...level, z }, keys);
  return layOut(ground, load, level, keys).map((thing, index) =>
    things[index].placement.position.z === undefined ? thing : lifted[index],
  );
}
