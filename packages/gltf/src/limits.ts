/** A file that cannot be used. The message completes "This file cannot be used: …". */
export class BadModel extends Error {
  override readonly name = 'BadModel';
}

/** Every player who comes near downloads about this much. */
const FILE_BYTES_MAX = 32 * 1024 * 1024;

const LIMITS = {
  /** A mesh counts once for each node that shows it. A model has no levels of detail. */
  triangles: 100_000,
  vertices: 300_000,
  nodes: 1024,
  /** A vertex names a joint in one byte. */
  'bones and moving nodes': 256,
  textures: 32,
  /** 16 MB. A figure of 65 bones has room for three minutes. */
  'poses (nodes times frames of animation, at 30 a second)': 400_000,
  /** An accessor can claim any length without storing it. */
  'numbers in its accessors': FILE_BYTES_MAX,
};

export function expectWithin(what: keyof typeof LIMITS, count: number): void {
  if (count <= LIMITS[what]) return;
  throw new BadModel(`it has over ${LIMITS[what].toLocaleString('en')} ${what}`);
}

export function checkFileSize(bytes: number): void {
  if (bytes > FILE_BYTES_MAX) throw new BadModel(`it is over ${FILE_BYTES_MAX >> 20} MiB`);
}
