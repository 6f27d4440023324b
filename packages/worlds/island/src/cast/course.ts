// What an obstacle course is made of. The rules give each a box to collide with, of the same size.
import type { Transform } from '@portalspace/space';
import { curve, repeat } from '@portalspace/kit/maths';
import { drawn, type Face } from '@portalspace/kit/mesh/faces';
import { beam, block, drum, lathe, profile } from '@portalspace/kit/mesh/solids';
import { flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, fourCorners, ORIGIN } from '@portalspace/kit/props/parts';
import { joint, type Puppet, ROOT } from './puppet.ts';

/** A drumhead in a brass rim, 1.6 m across. Its `attack` is the bounce. */
export function jumpPad(): Puppet {
  const chevron = (y: number): Face[] =>
    bothSides((side) => beam(glowing.white, [0.26 * side, y - 0.2, 0.15], [-0.02 * side, y + 0.06, 0.15], 0.08, 0.02));
  const rim = [
    ...lathe(flat.iron, ORIGIN, profile(0.9, 0, 0.84, 0.08, 0, 0.08), 16),
    ...lathe(flat.gold, ORIGIN, profile(0.82, 0.08, 0.78, 0.16, 0.68, 0.16, 0.66, 0.08), 16),
  ];
  const head = [...drum(glowing.teal, [0, 0, 0.04], 0.66, 0.1, 16), ...chevron(0.25), ...chevron(-0.08)];
  const poseAt = (meters: number): Transform[] => [ROOT, joint(ROOT, [0, 0, meters])];
  return {
    parts: [{ faces: rim, solid: block(flat.iron, ORIGIN, [1.5, 1.5, 0.15]) }, drawn(head)],
    repertoire: {
      idle: { frames: 1, fps: 0, poseAt: () => poseAt(0) },
      attack: {
        frames: 10,
        fps: 20,
        poseAt: (phase) => poseAt(curve(phase, 0, 0, 0.2, 0.35, 0.5, -0.04, 0.7, 0.08, 1, 0)),
      },
    },
  };
}

/** Planks in an iron frame: 3 m square and 0.3 m thick. */
export function platform(): Puppet {
  const plank = 2.76 / 8;
  const faces = [
    ...block(flat.walnut, [0, 0, 0.04], [2.8, 2.8, 0.2]),
    ...repeat(8, (i) =>
      block(flat[i % 2 ? 'oak' : 'pine'], [0, plank * (i - 3.5), 0.24], [2.76, plank - 0.02, 0.06]),
    ).flat(),
    ...bothSides((side) => [
      ...block(flat.iron, [1.43 * side, 0, 0.02], [0.1, 2.6, 0.27]),
      ...block(flat.iron, [0, 1.43 * side, 0.02], [2.6, 0.1, 0.27]),
      ...block(glowing.crystal, [1.48 * side, 0, 0.12], [0.03, 1.6, 0.07]),
      ...block(glowing.crystal, [0, 1.48 * side, 0.12], [1.6, 0.03, 0.07]),
    ]),
    ...fourCorners((east, north) => block(flat.gold, [1.37 * east, 1.37 * north, 0], [0.26, 0.26, 0.31])),
  ];
  return { parts: [{ faces, solid: block(flat.oak, ORIGIN, [3, 3, 0.3]) }] };
}

/** 2 m of ladder, with a rung every 0.25 m. Sections that overlap by whole rungs look like one. */
export function ladder(): Puppet {
  const faces = [
    ...bothSides((side) => block(flat.leather, [0.36 * side, 0, 0], [0.08, 0.12, 2])),
    ...repeat(8, (i) => block(flat.pine, [0, 0, 0.125 + 0.25 * i], [0.64, 0.06, 0.05])).flat(),
  ];
  return { parts: [{ faces, solid: block(flat.oak, ORIGIN, [0.8, 0.12, 2]) }] };
}
