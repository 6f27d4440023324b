// The convex shape that a vehicle collides as.
import type { Chassis } from '@portalspace/sdk/vehicles';
import { lerp, type Vec3 } from '@portalspace/space';

export interface Hull {
  points: Vec3[];
  /** Where its weight acts. */
  balance: Vec3;
}

/** Seen from above, as shares of the width and of the length, with the bow last. */
const BOAT_OUTLINE = [
  [0.04, 0],
  [0, 0.55],
  [0.16, 0.82],
  [0.48, 1],
];

/** Its sides are upright, so it displaces water in proportion to its depth. */
function boatHull({ min, max, draft = 0 }: Chassis): Hull {
  const points = BOAT_OUTLINE.flatMap(([side, ahead]) =>
    [side, 1 - side].flatMap((right) =>
      [min.z, max.z].map((z): Vec3 => [lerp(min.x, max.x, right), lerp(min.y, max.y, ahead), z]),
    ),
  );
  let [area, moment] = [0, 0];
  BOAT_OUTLINE.slice(1).forEach(([side, to], i) => {
    const [[before, from], wide] = [BOAT_OUTLINE[i], 1 - 2 * side];
    const wider = 1 - 2 * before;
    const strip = ((wide + wider) / 2) * (to - from);
    area += strip;
    moment += strip * lerp(from, to, (wider + 2 * wide) / (3 * (wide + wider)));
  });
  // Under the middle of what it displaces, it floats level and rights itself.
  return { points, balance: [(min.x + max.x) / 2, lerp(min.y, max.y, moment / area), min.z + 0.3 * draft] };
}

/** Its ends are cut away underneath, to meet a slope, and its corners, to glance off a wall. */
function carHull({ min, max, wheels, fork }: Chassis): Hull {
  const mean = (of: (wheel: Chassis['wheels'][number]) => number): number =>
    wheels.reduce((sum, wheel) => sum + of(wheel), 0) / wheels.length;
  const radius = mean((wheel) => wheel.radius);
  const ground = mean(({ z }) => z) - radius;
  const height = (radii: number): number => ground + Math.min(radii * radius, 0.45 * radii * (max.z - ground));
  const ring = (z: number, side: number, end: number): Vec3[] =>
    [side, 1 - side].flatMap((right) =>
      [end, 1 - end].map((ahead): Vec3 => [lerp(min.x, max.x, right), lerp(min.y, max.y, ahead), z]),
    );
  // A mast is upright to its top, so that a load cannot ride up over it.
  const shoulder = lerp(height(1.3), max.z, fork ? 0.98 : 0.55);
  const points = [
    ...ring(height(0.7), 0.02, 0.18),
    ...[height(1.3), shoulder].flatMap((z) => [...ring(z, 0.1, 0), ...ring(z, 0, 0.05)]),
    ...ring(max.z, 0.12, 0.2),
  ];
  // As low as its axles, so that it slides long before it would tip.
  return { points, balance: [mean(({ x }) => x), mean(({ y }) => y), height(0.8)] };
}

export const hullOf = (chassis: Chassis): Hull => (chassis.draft === undefined ? carHull(chassis) : boatHull(chassis));
