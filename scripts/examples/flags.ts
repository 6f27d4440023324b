// Writes the levels and the art of examples/flags: `npx tsx scripts/examples/flags.ts`.
import { type Box, box, type Empty, type Paint, type Triple, writeBoxes } from './boxes.ts';
import { blocks } from './textures.ts';

const FOLDER = 'examples/flags';
const BED_Z = -5;
const SIDES = [-1, 1];

const [bricks, tiles, planks, turf] = await Promise.all([
  blocks(32, 16, 16, 165),
  blocks(32, 32, 0, 180),
  blocks(16, 128, 0, 130),
  blocks(64, 64, 0, 222),
]);
const STONE: Paint = { color: 0xe4d6bc, image: bricks };
const CLIFF: Paint = { color: 0xa39a8a, image: bricks };
const PAVING: Paint = { color: 0xd9d2c4, image: tiles };
const WOOD: Paint = { color: 0xb98a55, image: planks };
const GRASS: Paint = { color: 0x7fb257, image: turf };
const SAND: Paint = { color: 0xd8c795, image: turf };
const LEAVES: Paint = { color: 0x4d8a45, image: tiles };
const IRON: Paint = { color: 0x3a3d45 };
const FLAME: Paint = { color: 0xffd489, glows: true };
const GOLD: Paint = { color: 0xf2c14e, image: tiles };
const CLOTH = { red: { color: 0xd8463c, image: tiles }, blue: { color: 0x3d7fe0, image: tiles } };

type Part = Box | Empty;

/** Its top is at z 0. */
const island = (x: number, y: number, width: number, depth: number, top: Paint): Part[] => [
  box([x, y, BED_Z], [width, depth, -BED_Z - 0.3], CLIFF),
  box([x, y, -0.3], [width + 0.3, depth + 0.3, 0.3], top),
];

const lamp = (x: number, y: number, z = 0): Part[] => [
  box([x, y, z], [0.2, 0.2, 2.6], IRON),
  box([x, y, z + 2.6], [0.42, 0.42, 0.5], FLAME),
  box([x, y, z + 3.1], [0.6, 0.6, 0.12], IRON),
  { name: 'Lamp', at: [x, y, z + 2.4], light: FLAME.color },
];

const tree = (x: number, y: number): Part[] => [
  box([x, y, 0], [0.5, 0.5, 3.2], WOOD),
  box([x, y, 3.2], [3.2, 3.2, 1.4], LEAVES),
  box([x + 0.2, y - 0.1, 4.6], [2, 2, 1], LEAVES),
];

const tower = (x: number, y: number, roof: Paint): Part[] => [
  box([x, y, 0], [4, 4, 7], STONE),
  ...[5, 3.8, 2.6, 1.4].map((side, tier) => box([x, y, 7 + 0.8 * tier], [side, side, 0.8], roof)),
];

/** Square tiers, each a step high. */
const dais = (x: number, y: number, sides: number[], top: Paint): Part[] =>
  sides.map((side, tier) => box([x, y, 0.4 * tier], [side, side, 0.4], tier === sides.length - 1 ? top : STONE));

const entity = (name: string, at: Triple, heading: number, properties: Record<string, unknown>): Empty => ({
  name,
  at,
  heading,
  properties,
});

function jumpPad(name: string, [x, y]: number[], [toX, toY]: number[]): Empty {
  const distance = Math.round(Math.hypot(toX - x, toY - y));
  return entity(name, [x, y, 0], (Math.atan2(toX - x, toY - y) * 180) / Math.PI, {
    archetype: 'jump-pad',
    height: 6,
    distance,
  });
}

/** The western half. The other is the same, turned about the middle. */
const halfOf = (team: keyof typeof CLOTH): Part[] => [
  ...island(-35, 0, 22, 28, PAVING),
  box([-45.5, 0, 0], [1, 20, 4], STONE),
  ...[-8, -4, 0, 4, 8].map((y) => box([-45.5, y, 4], [1, 2, 0.9], STONE)),
  ...SIDES.flatMap((way) => [
    ...tower(-44, 12 * way, CLOTH[team]),
    box([-44.95, 4 * way, 1], [0.1, 1.8, 2.8], CLOTH[team]),
    box([-31, 5 * way, 0], [1, 4, 1.4], STONE),
    box([-31, 5 * way, 1.4], [1.2, 4.2, 0.2], CLOTH[team]),
    ...lamp(-25, 3.2 * way),
    ...lamp(-43.5, 6.5 * way),
  ]),
  ...dais(-39, 0, [7, 5, 3], CLOTH[team]),
  box([-29.8, 0, 0], [11.4, 2, 0.03], CLOTH[team]),
  box([-18, 0, -0.3], [11.7, 5, 0.3], WOOD),
  ...[-22, -18, -14].flatMap((x) => SIDES.map((way) => box([x, 2.6 * way, BED_Z], [0.4, 0.4, 0.7 - BED_Z], WOOD))),
  box([-8, 5.5, 0], [1, 4, 2.2], STONE),
  ...tree(-9, -7),
  ...island(0, 19, 12, 10, GRASS),
  ...tree(3.5, 22),
  { name: `${team}-flag`, at: [-39, 0, 1.2] },
  { name: `${team}-spawn`, at: [-36, 8.5, 0], heading: 100 },
  jumpPad(`${team} pad out`, [-27, 11], [-1, 18]),
  jumpPad(`${team} pad home`, [-4.5, 22.5], [-33, 9]),
  entity(`${team} ferry`, [7.7, 15.7, -0.3], 90, { archetype: 'platform', ahead: 19, seconds: 4 }),
  entity(`${team} ball`, [-27, -8, 0], 0, { archetype: 'ball' }),
];

function turned(part: Part): Part {
  if ('at' in part) return { ...part, at: [-part.at[0], -part.at[1], part.at[2]], heading: (part.heading ?? 0) + 180 };
  const { from, to } = part;
  return { ...part, from: [-to[0], -to[1], from[2]], to: [-from[0], -from[1], to[2]] };
}

const seaBed = box([0, 0, BED_Z - 1], [180, 180, 1], SAND);

const ARENA: Part[] = [
  seaBed,
  ...island(0, 0, 24, 20, GRASS),
  ...dais(0, 0, [9, 7.4, 5.8, 4.2], GOLD),
  entity('middle ball', [0, 0, 1.6], 0, { archetype: 'ball' }),
  { name: 'spawn', at: [0, -7, 0] },
  ...halfOf('red'),
  ...halfOf('blue').map(turned),
];

const LOBBY: Part[] = [
  seaBed,
  ...island(0, 2, 32, 32, GRASS),
  box([0, 1, 0], [12, 26, 0.04], PAVING),
  box([0, 9.75, 0], [8, 8, 0.12], GOLD),
  ...tower(-6.5, 14.5, CLOTH.red),
  ...tower(6.5, 14.5, CLOTH.blue),
  box([0, 14.5, 0], [9, 1.5, 5], STONE),
  ...[-3, 0, 3].map((x) => box([x, 14.5, 5], [1.5, 1.5, 0.9], STONE)),
  box([-2, 13.7, 1.2], [2, 0.1, 3.2], CLOTH.red),
  box([2, 13.7, 1.2], [2, 0.1, 3.2], CLOTH.blue),
  ...SIDES.flatMap((way) => [
    ...lamp(4.5 * way, 4),
    ...lamp(4.5 * way, -5),
    ...tree(12.5 * way, 12),
    ...tree(13 * way, -10),
    // Steps up from the water.
    ...[1, 2, 3, 4, 5].map((step) => box([(15.6 + step) * way, 2, BED_Z], [1, 8, -BED_Z - 0.5 * step], STONE)),
  ]),
  { name: 'spawn', at: [0, -6, 0.04] },
  { name: 'gate', at: [0, 9.75, 0.12] },
  entity('ball', [8, 0, 0], 0, { archetype: 'ball' }),
  entity('crate', [11, 5, 0], 20, { archetype: 'crate' }),
  entity('pad', [-9, 2, 0], 0, { archetype: 'jump-pad' }),
];

/** Pale, so that it can be tinted. */
const WHITE: Paint = { color: 0xffffff };
const FLAG: Part[] = [
  box([0, 0, 0], [0.08, 0.08, 2.8], IRON),
  box([0, 0, 2.8], [0.18, 0.18, 0.18], WHITE),
  ...[0, 1, 2, 3, 4].map((fold) =>
    box([0.04 * (fold % 2), -0.17 - 0.26 * fold, 1.75 + 0.03 * fold], [0.06, 0.26, 1 - 0.06 * fold], WHITE),
  ),
];

for (const [path, parts] of Object.entries({
  'maps/arena': ARENA,
  'maps/lobby': LOBBY,
  'plugins/flags/art/flag': FLAG,
}))
  await writeBoxes(
    `${FOLDER}/${path}.glb`,
    parts.filter((part) => 'paint' in part),
    parts.filter((part) => 'at' in part),
  );
