import { loadCodec } from './codec.ts';
import { refuseOtherFormats } from './decode.ts';

/** One value a pixel, from 0 for black to 65,535 for white. Top row first. */
export interface Greys {
  width: number;
  height: number;
  values: Uint16Array;
}

/** Of red, green and blue, in 10,000ths. A grey keeps its value. */
const WEIGHTS = [2126, 7152, 722];

/** The values as the file has them, with no colour profile or gamma applied. Alpha is ignored. Rejects with the cause. */
export async function decodeGreys(data: Uint8Array, pixelsMax: number): Promise<Greys> {
  refuseOtherFormats(data);
  const codec = await loadCodec();
  try {
    const image = codec(data, { failOn: 'error', ignoreIcc: true, limitInputPixels: false, autoOrient: true });
    const stated = await image.metadata();
    if (stated.width * stated.height > pixelsMax)
      throw new Error(`it has ${stated.width} × ${stated.height} pixels, and ${pixelsMax} is the most`);
    const [isDeep, isGrey] = [stated.depth === 'ushort', stated.channels < 3];
    const space = isDeep ? (isGrey ? 'grey16' : 'rgb16') : isGrey ? 'b-w' : 'srgb';
    const { data: bytes, info } = await image
      .toColourspace(space)
      .removeAlpha()
      .raw({ depth: isDeep ? 'ushort' : 'uchar' })
      .toBuffer({ resolveWithObject: true });
    const { width, height, channels } = info;
    const samples = isDeep ? new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2) : bytes;
    const values = new Uint16Array(width * height);
    const scale = isDeep ? 1 : 257;
    for (let at = 0, from = 0; at < values.length; at++, from += channels) {
      const value =
        channels < 3
          ? samples[from]
          : (WEIGHTS[0] * samples[from] + WEIGHTS[1] * samples[from + 1] + WEIGHTS[2] * samples[from + 2]) / 10_000;
      values[at] = Math.round(scale * value);
    }
    return { width, height, values };
  } catch (error) {
    throw new Error((error as Error).message.split('\n')[0], { cause: error });
  }
}
