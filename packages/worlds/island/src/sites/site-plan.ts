import { applyTransform, rotationOfHeading, type Vec3 } from '@portalspace/space';
import { HOUSES } from '../houses/catalogue.ts';
import { buildHouse } from '../houses/house.ts';
import type { SiteGround } from '../land/layout.ts';
import { repeat } from '@portalspace/kit/maths';
import { fence, FENCE_METERS } from '../props/street.ts';
import type { Structure } from '../rooms/cells.ts';
import type { Placed, Stand } from '@portalspace/kit/rooms/room';

/** A settlement. It is the same for every seed, so that stories can rely on it; the seed decides where it lies. */
export interface SitePlan extends SiteGround {
  /** Structures with the same `build` share their meshes. The name starts those of the places inside. */
  structures: { build(): Structure; stand: Stand; name?: string }[];
  objects: Placed[];
  /** Outdoor places for `world.json`. */
  places: Record<string, Stand>;
}

/** Lengths of fence in a line, eastwards from a point when the heading is 0. */
export function fenceLine([x, y, heading = 0]: Stand, lengths: number): Placed[] {
  const frame = { origin: [x, y, 0] as Vec3, rotation: rotationOfHeading(heading) };
  return repeat(lengths, (i) => ({
    prop: fence,
    at: applyTransform(frame, [(i + 0.5) * FENCE_METERS, 0, 0]),
    heading,
  }));
}

/** A stand, turned clockwise about the site's centre. */
export function quarterTurned([x, y, heading = 0]: Stand, quarters: number): Stand {
  return quarters === 0 ? [x, y, heading] : quarterTurned([y, -x, heading + 90], quarters - 1);
}

/** Each stand, and its copies on the other three sides of the centre. */
export const allRound = (...stands: Stand[]): Stand[] =>
  repeat(4, (quarters) => stands.map((stand) => quarterTurned(stand, quarters))).flat();

export const BUILDERS = Object.fromEntries(
  Object.entries(HOUSES).map(([name, plan], seed) => [name, () => buildHouse(plan, seed)]),
);

export const house = (
  kind: keyof typeof HOUSES,
  stand: Stand,
  name: string = kind,
): SitePlan['structures'][number] => ({
  build: BUILDERS[kind],
  stand,
  name,
});
