import type { Transform, Vec3 } from '@portalspace/space';
import { curve, polar, repeat } from '@portalspace/kit/maths';
import { drawn, type Face, type Shape, turned } from '@portalspace/kit/mesh/faces';
import { ball, beam, block, drum, faceted, lathe, prism, profile } from '@portalspace/kit/mesh/solids';
import type { Finish } from '@portalspace/kit/paint/materials';
import { flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, ORIGIN } from '@portalspace/kit/props/parts';
import { signpost as streetSign } from '../props/street.ts';
import { joint, pitch, type Puppet, type Repertoire, ROOT, yaw } from './puppet.ts';

/** Shut at rest. `poseAt` takes how far open it is, which overshoots 1 a little. */
const opening = (seconds: number, poseAt: (open: number) => Transform[]): Repertoire => ({
  idle: { frames: 1, fps: 0, poseAt: () => poseAt(0) },
  on: { frames: 12, fps: 12 / seconds, poseAt: (phase) => poseAt(curve(phase, 0, 0, 0.8, 1.04, 1, 1)) },
});

/** Two leaves that swing back. A leaf is modelled from its hinge along +X, and the same on both its sides. */
function doubleDoor(width: number, height: number, seconds: number, leaf: Face[]): Puppet {
  const shape: Shape = { faces: leaf, solid: block(flat.oak, [width / 4, 0, 0], [width / 2, 0.12, height]) };
  const hinge = width / 2;
  return {
    parts: [shape, shape],
    repertoire: opening(seconds, (open) => [
      joint(ROOT, [0.05 * open - hinge, 0, 0], yaw(-88 * open)),
      joint(ROOT, [hinge - 0.05 * open, 0, 0], yaw(180 + 88 * open)),
    ]),
  };
}

export function door(): Puppet {
  const plank = 0.875 / 4;
  const ring = (side: number): Face[] =>
    turned(lathe(flat.gold, ORIGIN, profile(0.085, 0, 0.07, 0.025, 0.055, 0)), pitch(-90 * side), [
      0.72,
      0.042 * side,
      1.1,
    ]);
  return doubleDoor(1.75, 2.5, 0.5, [
    ...block(flat.walnut, [0.4375, 0, 0], [0.875, 0.05, 2.5]),
    ...repeat(4, (i) =>
      block(flat[i % 2 ? 'oak' : 'leather'], [plank * (i + 0.5), 0, 0.02], [plank - 0.016, 0.08, 2.46]),
    ).flat(),
    ...[0.4, 1.95].flatMap((z) => [
      ...block(flat.iron, [0.36, 0, z], [0.72, 0.1, 0.11]),
      ...[0.12, 0.36, 0.6].flatMap((x) => ball(flat.steel, [x, 0, z + 0.055], [0.025, 0.068, 0.025], 4)),
    ]),
    ...bothSides(ring),
  ]);
}

export const gate = (): Puppet =>
  doubleDoor(2.5, 3, 0.9, [
    ...repeat(6, (i) => {
      const top = 2.4 + 0.07 * i;
      return [
        ...drum(flat.iron, [0.05 + 0.228 * i, 0, 0], i % 5 === 0 ? 0.048 : 0.03, top, 5),
        ...faceted(flat.gold, [0.05 + 0.228 * i, 0, top], profile(0.02, 0, 0.06, 0.06, 0, 0.24), 4),
      ];
    }).flat(),
    ...[0.25, 1.2, 2.15].flatMap((z) => block(flat.iron, [0.62, 0, z], [1.24, 0.08, 0.1])),
    ...beam(flat.iron, [0.05, 0, 0.32], [1.19, 0, 1.22], 0.05),
    ...block(flat.gold, [1.16, 0, 1.1], [0.17, 0.13, 0.3]),
  ]);

export const lever = (): Puppet => ({
  parts: [
    drawn([
      ...faceted(flat.stone, ORIGIN, profile(0.45, 0, 0.36, 0.3, 0, 0.3), 4),
      ...block(flat.black, [0, 0, 0.3], [0.1, 0.42, 0.01]),
      ...bothSides((side) => ball(flat.iron, [0.09 * side, 0, 0.3], [0.035, 0.2, 0.18], 8)),
    ]),
    drawn([
      ...drum(flat.oak, ORIGIN, 0.035, 0.85, 6),
      ...drum(flat.gold, [0, 0, 0.74], 0.045, 0.05, 6),
      ...ball(flat.red, [0, 0, 0.87], 0.09),
    ]),
  ],
  repertoire: opening(0.35, (open) => [ROOT, joint(ROOT, [0, 0, 0.3], pitch(35 - 70 * open))]),
  column: { radius: 0.35, height: 0.5 },
});

export function chest(): Puppet {
  const [width, depth, height] = [1.1, 0.7, 0.5];
  const vault = (finish: Finish, x: number, across: number, proud: number): Face[] => {
    const outline = repeat(7, (i): Vec3 => {
      const [y, z] = polar(90 - 30 * i, depth / 2 + proud);
      return [x - across / 2, depth / 2 + y, 0.75 * z - proud / 2];
    });
    return prism(finish, outline, [across, 0, 0]);
  };
  const straps = [-0.5, -0.25, 0.25, 0.5];
  const metal = (x: number): Finish => flat[Math.abs(x) > 0.4 ? 'gold' : 'iron'];
  const box = [
    ...block(flat.oak, ORIGIN, [width - 0.04, depth, height - 0.02]),
    ...straps.flatMap((x) => block(metal(x), [x, 0, 0], [0.09, depth + 0.03, height - 0.01])),
    ...block(flat.black, [0, 0, height - 0.01], [width - 0.16, depth - 0.1, 0.005]),
    ...ball(glowing.gold, [0, 0, height - 0.02], [0.42, 0.26, 0.13], 8),
    ...(['red', 'crystal', 'green'] as const).flatMap((gem, i) =>
      ball(glowing[gem], polar(120 * i + 50, 0.15, height + 0.08), 0.045, 4),
    ),
  ];
  const lid = [
    ...vault(flat.leather, 0, width - 0.04, 0),
    ...straps.flatMap((x) => vault(metal(x), x, 0.09, 0.015)),
    ...block(flat.gold, [0, depth + 0.01, -0.13], [0.16, 0.04, 0.22]),
    ...block(flat.black, [0, depth + 0.03, -0.08], [0.035, 0.01, 0.08]),
  ];
  return {
    parts: [{ faces: box, solid: block(flat.oak, ORIGIN, [width, depth, 0.75]) }, drawn(lid)],
    repertoire: opening(0.6, (open) => [ROOT, joint(ROOT, [0, -depth / 2, height], pitch(100 * open))]),
  };
}

export function signpost(): Puppet {
  const { faces, column } = streetSign();
  return { parts: [drawn(faces)], column };
}
