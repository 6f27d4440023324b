// The small things that stand in every town.
import { moved } from '@portalspace/kit/mesh/faces';
import type { Model } from '@portalspace/kit/mesh/prop';
import { block, faceted, lathe, profile } from '@portalspace/kit/mesh/solids';
import { named, plain } from '@portalspace/kit/paint/materials';
import { glowing } from '@portalspace/kit/paint/swatches';

const IRON = plain(0x2f3a3c);
const WOOD = plain(0x8f6238);
const GLOW = glowing.flame;
const WATER = plain(0x6fb4d2);

export const LAMPLIGHT = { heightMeters: 4.5, color: [1, 0.72, 0.4], intensity: 60, rangeMeters: 19 } as const;

function lamp(): Model {
  const glass = faceted(GLOW, [0, 0, 4.2], profile(0, 0, 0.17, 0, 0.29, 0.55), 4);
  const cap = faceted(IRON, [0, 0, 4.75], profile(0, 0, 0.4, 0, 0.08, 0.26, 0, 0.45), 4);
  const post = profile(0.2, -0.3, 0.19, 0.35, 0.12, 0.5, 0.1, 1.1, 0.065, 1.25, 0.05, 4, 0.18, 4.2);
  return {
    faces: [...lathe(IRON, [0, 0, 0], post, 6), ...glass, ...cap],
    column: { radius: 0.16, height: 4.5 },
  };
}

function bench(): Model {
  const slats = [-0.17, 0, 0.17].flatMap((y) => block(WOOD, [0, y, 0.48], [1.9, 0.14, 0.05]));
  const back = [0.66, 0.84].flatMap((z) => block(WOOD, [0, -0.27, z], [1.9, 0.05, 0.13]));
  const end = [...block(IRON, [0, 0, -0.1], [0.07, 0.46, 0.58]), ...block(IRON, [0, -0.32, -0.1], [0.07, 0.06, 1.1])];
  return {
    faces: [...slats, ...back, ...moved(end, [-0.8, 0, 0]), ...moved(end, [0.8, 0, 0])],
    solid: block(WOOD, [0, 0, 0], [1.9, 0.55, 0.53]),
  };
}

function fountain(): Model {
  const stone = named('concrete');
  const basin = profile(3.1, -0.2, 3.1, 0.2, 2.85, 0.2, 2.85, 0.62, 2.95, 0.62, 2.95, 0.75, 2.5, 0.75, 2.5, 0.4);
  const stem = profile(0.6, 0.4, 0.3, 0.9, 0.26, 1.5, 1.25, 1.9, 1.3, 2.05, 1.15, 2.05, 1.1, 1.95);
  const top = profile(0.2, 1.9, 0.14, 2.7, 0.6, 2.95, 0.62, 3.05, 0.12, 3.05, 0.16, 3.4, 0, 3.7);
  const pool = (radius: number, z: number): Model['faces'] => lathe(WATER, [0, 0, z], profile(radius, 0, 0, 0), 12);
  return {
    faces: [
      ...faceted(stone, [0, 0, 0], basin, 12),
      ...[stem, top].flatMap((part) => lathe(stone, [0, 0, 0], part, 12)),
      ...pool(2.6, 0.58),
      ...pool(1.15, 2),
    ],
    column: { radius: 2.9, height: 0.75 },
  };
}

export const FIXTURES = { lamp, bench, fountain };
