import { ramp } from '../maths.ts';
import { blotches, type Canvas, paint, scatter, shade } from './canvas.ts';
import { type Finish, tiled } from './materials.ts';
import { boards, cobbles, courses, mottle, shingles } from './patterns.ts';

const SIZE = 256;

function plaster(dark: number, light: number): Finish {
  const trowel = { count: 160, length: 30, width: 9, colors: [dark, light, shade(light, 0.2)], opacity: 0.25 };
  return tiled(() => scatter(mottle(SIZE, 60, dark, light, 4), 60, trowel), 3);
}

function paintThatch(): Canvas {
  const straws = blotches(SIZE, 61, 64, 4, 2);
  const weather = blotches(SIZE, 62, 4);
  const layers = paint(SIZE, (x, y) => {
    const down = ((4 * y) / SIZE + 0.22 * straws(x, 0) + 1) % 1;
    return shade(0xc8a256, 0.2 * straws(x, y) + 0.12 * weather(x, y) + 0.12 * down - 0.34 * ramp(0.35, 0, down));
  });
  return scatter(layers, 61, {
    count: 700,
    length: 26,
    width: 1.6,
    colors: [0xe2c377, 0xa68240],
    opacity: 0.5,
    lean: 7,
  });
}

const stonework = (seed: number, joint: number, colors: number[]): Parameters<typeof courses>[0] => {
  return { size: SIZE, seed, colors, joint, jointWidth: 1 };
};

function paintMossyStone(): Canvas {
  const wall = courses(stonework(66, 0x4a5040, [0x96968a, 0x868a80, 0xa29e8e, 0x7e8676]), 4, 7);
  return scatter(wall, 66, { count: 90, length: 26, width: 14, colors: [0x5f7c3c, 0x6f8c44], opacity: 0.28 });
}

export const PLASTER = {
  cream: plaster(0xe8d9b4, 0xf6ecd2),
  ochre: plaster(0xe0b86e, 0xefd08e),
  rose: plaster(0xdea890, 0xeec4ac),
  sage: plaster(0xb6c4a4, 0xd2dabe),
};
export const ROOFING = {
  thatch: tiled(paintThatch, 3.2),
  tile: tiled(() => shingles(SIZE, 63, [0xb85a3a, 0xc46a42, 0xa85238, 0xcc7a4c], 8), 3),
  slate: tiled(() => shingles(SIZE, 64, [0x566a86, 0x62768e, 0x4e607c, 0x6c7c94], 8), 3),
};
export const FIELDSTONE = tiled(
  () => cobbles(stonework(65, 0x80766a, [0xb4a892, 0xa39c90, 0xc2b498, 0x9a9288]), 5, 9),
  2.6,
);
export const ASHLAR = tiled(() => courses(stonework(67, 0x8a7f6c, [0xcdbf9f, 0xc0b296, 0xd6c8aa, 0xb8ac96]), 4, 8), 3);
export const SANDSTONE = tiled(
  () => courses(stonework(72, 0x54463a, [0xa08a6c, 0x94806a, 0xaa9272, 0x8a7864]), 4, 7),
  3.2,
);
export const MOSSY_STONE = tiled(paintMossyStone, 3.2);
export const DARK_STONE = tiled(() => courses(stonework(68, 0x383a48, [0x727890, 0x687088, 0x7e8298]), 3, 6), 3.2);
export const FLAGSTONES = tiled(() => courses(stonework(69, 0x5c5448, [0x9c9484, 0x8e887c, 0xa89c88]), 3, 4), 3);
export const FLOORBOARDS = tiled(() => boards(SIZE, 70, [0xa87848, 0x9a6c40, 0xb48452], 8), 2.6);
export const DARK_BOARDS = tiled(() => boards(SIZE, 71, [0x74502f, 0x684629, 0x7e5834], 8), 2.4);
