// The rules' designs have the same measurements, and list the parts in the same order.
import type { Transform, Vec3 } from '@portalspace/space';
import { polar, repeat } from '@portalspace/kit/maths';
import { drawn, type Face, face, type Shape, turned } from '@portalspace/kit/mesh/faces';
import { ball, beam, block, drum, lathe, loft, prism, profile } from '@portalspace/kit/mesh/solids';
import type { Finish } from '@portalspace/kit/paint/materials';
import { flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, lantern, ORIGIN } from '@portalspace/kit/props/parts';
import { joint, pitch, type Puppet, roll, ROOT } from './puppet.ts';

/** Only a model with a motion keeps its parts apart, so each has one that holds still. */
function assembled(parts: [Shape, Transform][]): Puppet {
  const frames = parts.map(([, frame]) => frame);
  return { parts: parts.map(([shape]) => shape), repertoire: { idle: { frames: 1, fps: 0, poseAt: () => frames } } };
}

/** An outline of y and z, counter-clockwise from the right, pushed across from `left`. */
const slab = (finish: Finish, left: number, width: number, ...outline: number[]): Face[] =>
  prism(
    finish,
    repeat(outline.length / 2, (i): Vec3 => [left, outline[2 * i], outline[2 * i + 1]]),
    [width, 0, 0],
  );

/** The same on both its sides, about the x axis. */
function wheel(radius: number, width: number, hub: Finish): Shape {
  const [r, w] = [radius, width / 2];
  const tyre = profile(0.6 * r, -0.8 * w, 0.86 * r, -w, r, -0.6 * w, r, 0.6 * w, 0.86 * r, w, 0.6 * r, 0.8 * w);
  const faces = [
    ...lathe(flat.black, ORIGIN, tyre, 14),
    ...drum(flat.iron, [0, 0, -0.6 * w], 0.62 * r, 1.2 * w, 14),
    ...drum(hub, [0, 0, -1.05 * w], 0.2 * r, 2.1 * w, 8),
    ...repeat(5, (i) => beam(hub, ORIGIN, polar(72 * i, 0.62 * r), 0.2 * r, 1.7 * w)).flat(),
  ];
  return drawn(turned(faces, roll(90)));
}

/** It lies flat, and turns about z. */
const steeringWheel = (rim: Finish, radius: number, spokes: number, beyond = 0): Shape =>
  drawn([
    ...repeat(10, (i) => beam(rim, polar(36 * i, radius), polar(36 * i + 36, radius), 0.04)).flat(),
    ...repeat(spokes, (i) => beam(flat.steel, ORIGIN, polar(180 + (360 * i) / spokes, radius + beyond), 0.028)).flat(),
    ...drum(flat.gold, [0, 0, -0.02], 0.045, 0.05, 6),
  ]);

function seat(finish: Finish, [x, y, z]: Vec3, width: number, back: number): Face[] {
  const top = z + back;
  return [
    ...block(finish, [x, y + 0.08, z - 0.14], [width, 0.5, 0.14]),
    ...slab(finish, x - width / 2, width, y - 0.3, z - 0.14, y - 0.15, z - 0.14, y - 0.24, top, y - 0.36, top),
  ];
}

const lamp = (finish: Finish, [x, y, z]: Vec3, radius: number): Face[] => [
  ...ball(flat.steel, [x, y - Math.sign(y) * 0.06, z], [1.25 * radius, 0.1, 1.25 * radius], 8),
  ...ball(finish, [x, y, z], [radius, 0.07, radius], 8),
];

/** Sections of half a width, a y, a bottom and a top, from the back to the front, with their upper corners rounded. */
function shell(finish: Finish, ...sections: [half: number, y: number, bottom: number, top: number][]): Face[] {
  const rings = sections.map(([half, y, bottom, top]): Vec3[] => [
    [-half, y, bottom],
    [-half, y, top - 0.14],
    [-0.78 * half, y, top - 0.03],
    [0, y, top],
    [0.78 * half, y, top - 0.03],
    [half, y, top - 0.14],
    [half, y, bottom],
  ]);
  const sides = rings.slice(1).flatMap((ring, i) => loft(finish, rings[i], ring));
  return [face(finish, rings[0].toReversed()), ...sides, face(finish, rings.at(-1)!)];
}

/** An arch over a wheel. */
function mudguard(finish: Finish, [x, y, z]: Vec3, radius: number, width: number): Face[] {
  const at = (i: number, reach: number): number[] => {
    const [ahead, up] = polar(100 - 25 * i, reach);
    return [y + ahead, z + up];
  };
  return repeat(8, (i) =>
    slab(
      finish,
      x - width / 2,
      width,
      ...at(i, radius),
      ...at(i, radius + 0.06),
      ...at(i + 1, radius + 0.06),
      ...at(i + 1, radius),
    ),
  ).flat();
}

/** An open tourer for four. */
export function car(): Puppet {
  const paint = flat.red;
  const body = [
    ...shell(paint, [0.72, 0.62, 0.28, 1], [0.68, 1.4, 0.28, 0.96], [0.52, 1.95, 0.32, 0.86], [0.42, 2.04, 0.38, 0.78]),
    ...shell(paint, [0.56, -2.06, 0.4, 0.78], [0.7, -1.85, 0.3, 0.94], [0.72, -1.42, 0.28, 1]),
    ...block(flat.iron, [0, -0.4, 0.26], [1.44, 2.1, 0.1]),
    ...slab(flat.linen, -0.11, 0.22, 0.62, 0.98, 1.4, 0.94, 1.4, 0.966, 0.62, 1.006),
    ...slab(flat.linen, -0.11, 0.22, 1.4, 0.94, 1.95, 0.84, 1.95, 0.866, 1.4, 0.966),
    ...slab(flat.linen, -0.11, 0.22, -1.85, 0.92, -1.42, 0.98, -1.42, 1.006, -1.85, 0.946),
    ...block(flat.black, [0, 2.04, 0.42], [0.62, 0.03, 0.28]),
    ...repeat(5, (i) => block(flat.steel, [0.12 * (i - 2), 2.06, 0.42], [0.035, 0.03, 0.28])).flat(),
    ...block(flat.walnut, [0, 0.58, 0.76], [1.3, 0.1, 0.2]),
    ...beam(flat.iron, [-0.38, 0.6, 0.82], [-0.38, 0.36, 0.93], 0.04),
    ...beam(flat.steel, [-0.66, 0.52, 1.36], [0.66, 0.52, 1.36], 0.045),
    ...block(flat.linen, [0, -2.07, 0.5], [0.4, 0.02, 0.14]),
    ...[2.08, -2.08].flatMap((y) => beam(flat.steel, [-0.88, y, 0.38], [0.88, y, 0.38], 0.09, 0.1)),
    ...bothSides((side) => [
      ...block(paint, [0.69 * side, -0.9, 0.28], [0.08, 1.06, 0.6]),
      ...block(flat.walnut, [0.69 * side, -0.9, 0.88], [0.11, 1.06, 0.04]),
      ...block(flat.black, [0.82 * side, 0, 0.26], [0.26, 1.72, 0.06]),
      ...[1.3, -1.3].flatMap((y) => mudguard(paint, [0.81 * side, y, 0.38], 0.44, 0.34)),
      ...beam(flat.steel, [0.66 * side, 0.68, 0.88], [0.66 * side, 0.52, 1.37], 0.045),
      ...lamp(glowing.flame, [0.62 * side, 2, 0.72], 0.12),
      ...lamp(glowing.red, [0.64 * side, -2.04, 0.72], 0.075),
      ...seat(flat.tan, [0.36 * side, -0.1, 0.5], 0.56, 0.52),
      ...seat(flat.tan, [0.33 * side, -1.05, 0.58], 0.6, 0.5),
    ]),
  ];
  const door = drawn([
    ...block(paint, [0, -0.49, 0.32], [0.08, 0.97, 0.56]),
    ...block(flat.walnut, [0, -0.49, 0.88], [0.11, 0.97, 0.04]),
    ...block(flat.steel, [0, -0.82, 0.74], [0.13, 0.15, 0.035]),
  ]);
  const tyre = wheel(0.38, 0.27, flat.linen);
  return assembled([
    [{ faces: body, solid: block(flat.oak, [0, 0, 0.1], [1.9, 4.2, 0.9]) }, ROOT],
    [steeringWheel(flat.walnut, 0.17, 3), joint(ROOT, [-0.38, 0.35, 0.94], pitch(65))],
    ...[1.3, -1.3].flatMap((y) => [-0.84, 0.84].map((x): [Shape, Transform] => [tyre, joint(ROOT, [x, y, 0.38])])),
    ...[-0.69, 0.69].map((x): [Shape, Transform] => [door, joint(ROOT, [x, 0.62, 0])]),
  ]);
}

/** Half of its outline from above, as x and y from the stern to the bow. */
const SHEER = [
  [1.12, -3.2],
  [1.25, -1.2],
  [1.22, 0.5],
  [0.98, 1.8],
  [0.52, 2.75],
  [0.05, 3.2],
];
const DECK_METERS = 0.55;

/** A wooden launch, with room to stand forward of the helm. */
export function boat(): Puppet {
  /** Counter-clockwise from above. The bow rises by `sheer`. */
  const ring = (wide: number, long: number, z: number, sheer = 0): Vec3[] =>
    [...SHEER, ...SHEER.toReversed().map(([x, y]) => [-x, y])].map(([x, y]) => [
      x * wide,
      y * (y > 0 ? long : (1 + long) / 2),
      z + sheer * (Math.max(0, y) / 3.2) * (Math.max(0, y) / 3.2),
    ]);
  const [keel, water, stripe, rail] = [
    ring(0.55, 0.8, 0),
    ring(0.88, 0.92, 0.38),
    ring(0.96, 0.97, 0.66, 0.18),
    ring(1, 1, 0.82, 0.25),
  ];
  const [inner, deck] = [ring(0.88, 0.94, 0.82, 0.25), ring(0.85, 0.9, DECK_METERS)];
  const faces = [
    face(flat.wine, keel.toReversed()),
    ...loft(flat.wine, keel, water),
    ...loft(flat.white, water, stripe),
    ...loft(flat.blue, stripe, rail),
    ...loft(flat.oak, rail, inner),
    ...loft(flat.linen, inner, deck),
    face(flat.pine, deck),
    ...[-0.72, -0.36, 0, 0.36, 0.72].flatMap((x) =>
      beam(flat.oak, [x, -3, DECK_METERS], [x, 2.8 - 1.7 * Math.abs(x), DECK_METERS], 0.025, 0.012),
    ),
    ...slab(flat.oak, -0.9, 0.8, -0.35, DECK_METERS, 0.2, DECK_METERS, 0.05, 1.35, -0.35, 1.25),
    ...slab(flat.crystal, -0.88, 0.76, 0.02, 1.34, 0.05, 1.34, -0.05, 1.6, -0.08, 1.6),
    ...bothSides((side) =>
      [-0.9, -2.5].flatMap((y) => [
        ...block(flat.oak, [0.5 * side, y, DECK_METERS], [0.5, 0.4, 0.27]),
        ...seat(flat.red, [0.5 * side, y, 0.95], 0.7, 0.4),
      ]),
    ),
    ...drum(flat.iron, [0, 2.85, 0.95], 0.03, 0.25, 5),
    ...lantern([0, 2.85, 1.2]),
    ...ball(flat.navy, [0, -3.32, 1.02], [0.24, 0.34, 0.26], 8),
    ...block(flat.steel, [0, -3.34, 0], [0.09, 0.18, 0.85]),
    ...beam(flat.oak, [0.9, -3.05, 0.8], [0.9, -3.25, 1.9], 0.035),
    ...slab(flat.gold, 0.895, 0.01, -3.19, 1.55, -3.25, 1.88, -3.8, 1.62),
  ];
  const propeller = drawn(repeat(3, (i) => beam(flat.gold, ORIGIN, polar(120 * i, 0.17), 0.09, 0.02)).flat());
  // People stand on the deck, within a rail that they can step over.
  const solid = [face(flat.oak, keel.toReversed()), ...loft(flat.oak, keel, rail), ...loft(flat.oak, rail, inner)];
  return assembled([
    [{ faces, solid: [...solid, ...loft(flat.oak, inner, deck), face(flat.oak, deck)] }, ROOT],
    [steeringWheel(flat.walnut, 0.2, 6, 0.08), joint(ROOT, [-0.5, -0.42, 1.3], pitch(72))],
    [propeller, joint(ROOT, [0, -3.48, 0.1], pitch(90))],
  ]);
}

export function forklift(): Puppet {
  const paint = flat.gold;
  const body = [
    ...block(paint, [0, 0, 0.18], [0.78, 1.5, 0.36]),
    ...slab(paint, -0.58, 1.16, -0.9, 0.52, 0.05, 0.52, -0.05, 0.74, -0.9, 0.74),
    ...slab(flat.iron, -0.58, 1.16, -0.9, 0.56, -0.66, 0.74, -0.68, 1.05, -0.84, 1, -0.92, 0.85),
    ...slab(paint, -0.5, 1, 0.42, 0.54, 0.7, 0.54, 0.66, 1.08, 0.5, 1.08),
    ...beam(flat.black, [0, 0.52, 1.05], [0, 0.2, 1.3], 0.05),
    ...seat(flat.black, [0, -0.3, 0.88], 0.6, 0.45),
    ...repeat(5, (i) => beam(paint, [-0.55, 0.5 - 0.3 * i, 2.16], [0.55, 0.5 - 0.3 * i, 2.16], 0.09, 0.04)).flat(),
    ...repeat(6, (i) => block(i % 2 ? flat.black : paint, [0.19 * i - 0.475, -0.88, 0.32], [0.19, 0.08, 0.18])).flat(),
    ...drum(glowing.orange, [0.36, -0.7, 2.18], 0.07, 0.13),
    ...[0.3, 2.02].flatMap((z) => beam(flat.iron, [-0.36, 0.8, z], [0.36, 0.8, z], 0.08)),
    ...bothSides((side) => [
      ...mudguard(paint, [0.49 * side, 0.48, 0.28], 0.31, 0.24),
      ...beam(flat.black, [0.52 * side, 0.64, 0.6], [0.52 * side, 0.5, 2.16], 0.06),
      ...beam(flat.black, [0.52 * side, -0.74, 1], [0.52 * side, -0.7, 2.16], 0.06),
      ...beam(flat.black, [0.52 * side, -0.74, 2.14], [0.52 * side, 0.54, 2.14], 0.06),
      ...block(flat.iron, [0.33 * side, 0.8, 0.12], [0.09, 0.12, 1.95]),
      ...drum(flat.steel, [0.24 * side, 0.78, 0.3], 0.022, 1.7, 6),
      ...lamp(glowing.flame, [0.46 * side, 0.6, 2], 0.07),
      ...lamp(glowing.red, [0.4 * side, -0.92, 0.78], 0.05),
    ]),
  ];
  const fork = drawn([
    ...[0.2, 0.6].flatMap((z) => beam(flat.black, [-0.45, 0.88, z], [0.45, 0.88, z], 0.05, 0.09)),
    ...bothSides((side) => [
      ...block(flat.steel, [0.25 * side, 0.915, 0.02], [0.11, 0.05, 0.66]),
      ...slab(flat.steel, 0.25 * side - 0.055, 0.11, 0.9, 0.015, 1.97, 0.015, 1.97, 0.03, 0.9, 0.07),
    ]),
  ]);
  const [front, rear] = [wheel(0.28, 0.22, paint), wheel(0.24, 0.2, paint)];
  return assembled([
    [{ faces: body, solid: block(flat.oak, [0, 0, 0.1], [1.2, 1.8, 2.1]) }, ROOT],
    [steeringWheel(flat.black, 0.16, 3), joint(ROOT, [0, 0.19, 1.31], pitch(50))],
    ...[-0.5, 0.5].map((x): [Shape, Transform] => [front, joint(ROOT, [x, 0.48, 0.28])]),
    ...[-0.5, 0.5].map((x): [Shape, Transform] => [rear, joint(ROOT, [x, -0.58, 0.24])]),
    [fork, ROOT],
  ]);
}
