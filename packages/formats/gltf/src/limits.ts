/** A file that cannot be used. The message completes "This file cannot be used: …". */
export class BadModel extends Error {
  override readonly name = 'BadModel';
}

/** Any other error on the way through a file comes of its being malformed. */
export const asBadModel = (error: unknown): BadModel =>
  error instanceof BadModel ? error : new BadModel(`it is damaged (${(error as Error).message})`, { cause: error });

/** Every player who comes near downloads about this much. */
const FILE_BYTES_MAX = 32 * 1024 * 1024;

export const MODEL_LIMITS = {
  'MiB in one file': FILE_BYTES_MAX >> 20,
  /** A mesh counts once for each node that shows it. */
  triangles: 100_000,
  vertices: 300_000,
  nodes: 1024,
  /** A vertex names a joint in one byte. */
  'bones and moving nodes': 256,
  /** Counting each mesh's. A face that is made for capture has about 200. */
  'morph targets': 1024,
  /** Up to 56 MB. */
  'vertices moved by morph targets, counting each target': 2_000_000,
  expressions: 256,
  /** Long hair and a skirt come to about 200, and meet about 4,000 colliders between them. */
  'spring joints': 1024,
  'pairs of a spring joint and a collider': 32_768,
  textures: 32,
  'files beside it': 256,
  'MiB in all its files': 256,
  /** 16 MB. A figure of 65 bones has room for three minutes. */
  'poses (nodes times frames of animation, at 30 a second)': 400_000,
  /** An accessor can claim any length without storing it. */
  'numbers in its accessors': FILE_BYTES_MAX,
};

export type Limits = typeof MODEL_LIMITS;

/** `advice` is a sentence on how to get within the limit. */
export function expectWithin(what: keyof Limits, count: number, advice?: string, limits = MODEL_LIMITS): void {
  if (count <= limits[what]) return;
  throw new BadModel(`it has over ${limits[what].toLocaleString('en')} ${what}${advice ? `. ${advice}` : ''}`);
}

export function checkFileSize(bytes: number, subject = 'it', limits = MODEL_LIMITS): void {
  const most = limits['MiB in one file'];
  if (bytes > most * 2 ** 20) throw new BadModel(`${subject} is over ${most} MiB`);
}
