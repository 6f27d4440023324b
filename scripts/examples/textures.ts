import sharp from 'sharp';

const PIXELS = 128;

const noise = (x: number, y: number): number => Math.abs(Math.sin(x * 12.9898 + y * 78.233) * 43758.5453) % 1;

/** Pale blocks of so many pixels, each a little different, with each row shifted by `shift`. */
export function blocks(width: number, height: number, shift: number, joint: number): Promise<Uint8Array> {
  const greys = Uint8Array.from({ length: PIXELS * PIXELS }, (_, at) => {
    const row = Math.floor(at / PIXELS / height);
    const x = (at + row * shift) % PIXELS;
    const isJoint = x % width === 0 || Math.floor(at / PIXELS) % height === 0;
    return (isJoint ? joint : 222) + 22 * noise(Math.floor(x / width), row) + 3 * Math.floor(4 * noise(at >> 1, 7));
  });
  return sharp(greys, { raw: { width: PIXELS, height: PIXELS, channels: 1 } })
    .png()
    .toBuffer();
}
