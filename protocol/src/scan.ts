/** Bytes of payload that follow each of the type bytes 0xCA to 0xD3: the floats and integers. */
const NUMBER_BYTES = [4, 8, 1, 2, 4, 8, 1, 2, 4, 8];
/** For each type byte that is followed by a length: how many bytes the length takes, and what it counts. */
const SIZED: Record<number, [lengthBytes: number, valuesEach: number]> = {
  0xc4: [1, 0],
  0xc5: [2, 0],
  0xc6: [4, 0], // bin
  0xd9: [1, 0],
  0xda: [2, 0],
  0xdb: [4, 0], // str
  0xdc: [2, 1],
  0xdd: [4, 1], // array
  0xde: [2, 2],
  0xdf: [4, 2], // map
};
const REFUSED = Infinity;

/** The offset just past the value at `offset`, which is beyond the frame if the value is refused. */
function skipValue(frame: Uint8Array, offset: number, depthLeft: number): number {
  if (offset >= frame.length) return REFUSED;
  const type = frame[offset];
  let at = offset + 1;
  if (type < 0x80 || type >= 0xe0 || type === 0xc0 || type === 0xc2 || type === 0xc3) return at;
  if (type >= 0xca && type <= 0xd3) return at + NUMBER_BYTES[type - 0xca];
  if (type >= 0xa0 && type < 0xc0) return at + (type & 31);

  let values = type < 0x90 ? 2 * (type & 15) : type & 15;
  if (type >= 0xc0) {
    const sized = SIZED[type];
    if (!sized || at + sized[0] > frame.length) return REFUSED;
    let length = 0;
    for (let i = 0; i < sized[0]; i++) length = length * 256 + frame[at++];
    if (sized[1] === 0) return at + length;
    values = length * sized[1];
  }
  if (depthLeft === 0) return REFUSED;
  for (; values > 0 && at !== REFUSED; values--) at = skipValue(frame, at, depthLeft - 1);
  return at;
}

/**
 * Whether a frame is exactly one plain msgpack value. msgpackr's options do not stop it from decoding extension types
 * or deep nesting, so those are refused here first.
 */
export function isPlainMsgpack(frame: Uint8Array, depthMax: number): boolean {
  return skipValue(frame, 0, depthMax) === frame.length;
}
