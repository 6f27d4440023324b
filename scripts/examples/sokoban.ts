// Writes the models of examples/sokoban: `npx tsx scripts/examples/sokoban.ts`.
import { type Box, box as paintedBox, type Paint, type Triple, writeBoxes } from './boxes.ts';

const FOLDER = 'examples/sokoban/plugins/sokoban/art';
const SIDES = [-1, 1];

const paints = new Map<number, Paint>();
function box(at: Triple, size: Triple, color: number): Box {
  if (!paints.has(color)) paints.set(color, { color });
  return paintedBox(at, size, paints.get(color)!);
}

/** Four bars around a square, whose outer side is `side`. */
const frame = (z: number, side: number, bar: number, height: number, color: number): Box[] =>
  SIDES.flatMap((way) => [
    box([(way * (side - bar)) / 2, 0, z], [bar, side, height], color),
    box([0, (way * (side - bar)) / 2, z], [side - 2 * bar, bar, height], color),
  ]);

const posts = (z: number, side: number, bar: number, height: number, color: number): Box[] =>
  SIDES.flatMap((x) =>
    SIDES.map((y) => box([(x * (side - bar)) / 2, (y * (side - bar)) / 2, z], [bar, bar, height], color)),
  );

const stripes = Array.from({ length: 8 }, (_, at) => at).flatMap((at) =>
  SIDES.flatMap((way) => {
    const [along, color] = [at / 2 - 1.75, at % 2 ? 0x2b2d33 : 0xf2b826];
    return [
      box([along, way * 1.99, 0.15], [0.5, 0.06, 0.3], color),
      box([way * 1.99, along, 0.15], [0.06, 0.5, 0.3], color),
    ];
  }),
);

const MODELS: Record<string, Box[]> = {
  floor: [box([0, 0, 0], [4, 4, 0.02], 0x7d828a), box([0, 0, 0], [3.92, 3.92, 0.035], 0xa9adb3)],
  wall: [
    box([0, 0, 0], [3.98, 3.98, 0.9], 0xc9c4b8),
    ...stripes,
    box([0, 0, 0.9], [4, 4, 0.12], 0x3f5670),
    ...[
      [-0.8, 0.7, 1.5, 0.6],
      [0.9, 0.5, 1.1, 0.4],
      [0.2, -0.9, 1.3, 0.5],
    ].flatMap(([x, y, side, height]) => [
      box([x, y, 1.02], [side, side, height], 0xc09560),
      box([x, y, 1.02], [0.16, side + 0.02, height + 0.01], 0xe6d3a8),
    ]),
  ],
  // These two are pale, so that they can be tinted.
  pad: [box([0, 0, 0], [2, 2, 0.05], 0xb4b4b4), ...frame(0, 2.6, 0.3, 0.06, 0xffffff)],
  crate: [
    box([0, 0, 0.03], [0.94, 0.94, 0.94], 0xffffff),
    ...frame(0, 1, 0.12, 0.12, 0xb0b0b0),
    ...frame(0.88, 1, 0.12, 0.12, 0xb0b0b0),
    ...posts(0.12, 1, 0.12, 0.76, 0xb0b0b0),
  ],
};

for (const [name, boxes] of Object.entries(MODELS)) await writeBoxes(`${FOLDER}/${name}.glb`, boxes);
