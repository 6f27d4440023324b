import sharp from 'sharp';

/** Decodes a PNG or WebP, given as a path or as bytes. */
export async function readImage(file: string | Uint8Array) {
  const { data, info } = await sharp(file).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, rgba: data };
}

export function largestDifference(a: ArrayLike<number>, b: ArrayLike<number>) {
  if (a.length !== b.length) return Infinity;
  let largest = 0;
  for (let i = 0; i < a.length; i++) largest = Math.max(largest, Math.abs(a[i] - b[i]));
  return largest;
}

export function meanColor(rgba: Uint8Array) {
  const sums = [0, 0, 0, 0];
  rgba.forEach((value, index) => (sums[index % 4] += value));
  return sums.slice(0, 3).map((sum) => (4 * sum) / rgba.length);
}
