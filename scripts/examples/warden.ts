// Writes the level of examples/warden: `npx tsx scripts/examples/warden.ts`.
import { type Box, box, type Empty, type Paint, writeBoxes } from './boxes.ts';
import { blocks } from './textures.ts';

const SIDES = [-1, 1];
const [bricks, tiles, turf, leaves] = await Promise.all([
  blocks(32, 16, 16, 160),
  blocks(32, 32, 0, 170),
  blocks(64, 64, 0, 222),
  blocks(8, 8, 3, 205),
]);
const STONE: Paint = { color: 0xb9b4ad, image: bricks };
const PAVING: Paint = { color: 0xcfc6b4, image: tiles };
const GRASS: Paint = { color: 0x6a9a55, image: turf };
const HEDGE: Paint = { color: 0x3f7d4a, image: leaves };
const ROOF: Paint = { color: 0x6c5a94, image: tiles };
const IRON: Paint = { color: 0x30333b };
const FLAME: Paint = { color: 0xffc777, glows: true };
const WISP: Paint = { color: 0x9fe8ff, glows: true };

type Part = Box | Empty;

const lantern = (x: number, y: number, flame = FLAME): Part[] => [
  box([x, y, 0], [0.55, 0.55, 1.5], STONE),
  box([x, y, 1.5], [0.36, 0.36, 0.45], flame),
  box([x, y, 1.95], [0.6, 0.6, 0.12], IRON),
  { name: 'Lamp', at: [x, y, 2.4], light: flame.color },
];

const grave = (x: number, y: number): Part[] => [
  box([x, y, 0], [0.9, 0.25, 0.9], STONE),
  box([x, y, 0.9], [0.6, 0.25, 0.2], STONE),
  box([x, y - 0.9, 0], [0.9, 1.5, 0.08], PAVING),
];

const yew = (x: number, y: number): Part[] =>
  [3, 2.4, 1.7, 1, 0.4].map((side, tier) => box([x, y, 1.4 * tier], [side, side, 1.4], HEDGE));

const sideOf = (way: number): Part[] => [
  box([16 * way, 2, 0], [1, 37, 2.6], STONE),
  box([9.25 * way, -16, 0], [12.5, 1, 2.6], STONE),
  box([2.6 * way, -16, 0], [1.2, 1.4, 3.6], STONE),
  box([2.6 * way, -16, 3.6], [0.5, 0.5, 0.5], FLAME),
  box([9 * way, 1, 0], [3, 15, 0.03], PAVING),
  ...[-3, 5].map((y) => box([4.6 * way, y, 0], [4, 1.2, 2.3], HEDGE)),
  box([12.5 * way, -11, 0], [3.5, 1.2, 2.3], HEDGE),
  ...[-4, 0, 4].flatMap((y) => grave(13.2 * way, y + 1.5)),
  ...grave(4.6 * way, 1.6),
  ...[-13.5, 10].flatMap((y) => yew(13.6 * way, y + 0.1)),
  ...yew(9 * way, 17),
  ...lantern(2.2 * way, -10.6),
  ...lantern(11.2 * way, -6),
  ...lantern(6.8 * way, 12.6),
  ...lantern(2.4 * way, 13, WISP),
  ...[1.6, 4].map((x) => box([x * way, 16.2, 0.3], [0.6, 0.6, 3.7], STONE)),
];

const YARD: Part[] = [
  box([0, 0, -1], [400, 400, 1], GRASS),
  box([0, -3, 0], [3, 38, 0.04], PAVING),
  ...[-8, 10].map((y) => box([0, y, 0], [21, 3, 0.03], PAVING)),
  box([0, 20, 0], [31, 1, 2.6], STONE),
  box([0, 18, 0], [10, 5, 0.3], PAVING),
  box([0, 19, 0.3], [9, 2.6, 3.7], STONE),
  box([0, 17.66, 0.3], [1.8, 0.1, 2.8], WISP),
  ...[10.4, 8, 5.6, 3.2].map((width, tier) => box([0, 18, 4 + 0.6 * tier], [width, 5.4, 0.6], ROOF)),
  box([0, 14, 0], [1.1, 1.1, 1], STONE),
  ...SIDES.flatMap(sideOf),
  { name: 'spawn', at: [0, -19, 0.04] },
  { name: 'altar', at: [0, 14, 1] },
  { name: 'north-west', at: [-9, 10, 0.03] },
  { name: 'south-west', at: [-9, -8, 0.03] },
  { name: 'south-east', at: [9, -8, 0.03] },
  { name: 'north-east', at: [9, 10, 0.03] },
];

await writeBoxes(
  'examples/warden/maps/yard.glb',
  YARD.filter((part) => 'paint' in part),
  YARD.filter((part) => 'at' in part),
);
