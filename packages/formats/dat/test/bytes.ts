// Lays out bytes without any of the package's own code, so that a test and the reader cannot share a mistake.

type Piece = Uint8Array | number[];

const numbers =
  (size: number, put: (view: DataView, at: number, value: number) => void) =>
  (...values: number[]) => {
    const view = new DataView(new ArrayBuffer(size * values.length));
    values.forEach((value, index) => put(view, size * index, value));
    return new Uint8Array(view.buffer);
  };

export const u16 = numbers(2, (view, at, value) => view.setUint16(at, value, true));
export const u32 = numbers(4, (view, at, value) => view.setUint32(at, value, true));
export const f32 = numbers(4, (view, at, value) => view.setFloat32(at, value, true));
export const f64 = numbers(8, (view, at, value) => view.setFloat64(at, value, true));
export const join = (...pieces: Piece[]) =>
  new Uint8Array(Buffer.concat(pieces.map((piece) => Uint8Array.from(piece))));
export const filled = (length: number, byte = 0) => new Uint8Array(length).fill(byte);
export const pattern = (length: number) => Uint8Array.from({ length }, (_, index) => index % 251);

export interface LaidEntry {
  id: number;
  offset: number;
  size: number;
  flags?: number;
}

/** A container of 256-byte blocks that are handed out in a scattered order, with junk wherever junk may be. */
export function layContainer(blockCount = 1009) {
  const file = Buffer.alloc(0x200 + 256 * blockCount, 0xa5);
  let used = 0;

  /** Returns the offsets of the blocks. */
  function chain(payload: Uint8Array) {
    const blocks = Array.from(
      { length: Math.ceil(payload.length / 252) },
      () => 0x200 + 256 * ((++used * 389) % blockCount),
    );
    blocks.forEach((offset, index) => {
      file.writeUInt32LE(blocks[index + 1] ?? 0, offset);
      file.set(payload.subarray(252 * index, 252 * index + 252), offset + 4);
    });
    return blocks;
  }

  const record = (id: number, payload: Uint8Array, flags = 0): LaidEntry => ({
    id,
    offset: chain(payload)[0],
    size: payload.length,
    flags,
  });

  /** A leaf's `children` is the one value that marks it as a leaf. */
  function node(entries: LaidEntry[], children = [0], count = entries.length) {
    const bytes = filled(1716, 0xcd);
    bytes.set(u32(...children));
    bytes.set(u32(count), 0xf8);
    entries.forEach(({ id, offset, size, flags = 0 }, index) =>
      bytes.set(join(u16(flags, 2), u32(id, offset, size, 0, 1)), 0xfc + 24 * index),
    );
    return chain(bytes)[0];
  }

  function finish(root: number) {
    file.set(u32(0x5442, 256, file.length, 2, 1, 0, 0, 0, root, 0, 0, 0xcdcdcd00), 0x140);
    return file;
  }

  return { file, chain, record, node, finish };
}
