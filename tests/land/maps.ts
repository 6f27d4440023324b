import { join } from 'node:path';
import sharp from 'sharp';
import { scratchFolder } from '../support/fixture.ts';

/** `value` is asked for each pixel's column and its row from the bottom, and gives 16 bits. */
export async function writeGreys(path: string, width: number, height: number, value: (x: number, y: number) => number) {
  const values = Uint16Array.from({ length: width * height }, (_, at) =>
    value(at % width, height - 1 - Math.floor(at / width)),
  );
  await sharp(values, { raw: { width, height, channels: 1 } })
    .toColourspace('grey16')
    .png()
    .toFile(path);
  return path;
}

export const greysFile = async (width: number, height: number, value: (x: number, y: number) => number) =>
  writeGreys(join(await scratchFolder(), 'hills.png'), width, height, value);
