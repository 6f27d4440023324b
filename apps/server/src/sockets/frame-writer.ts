const FINAL_BINARY = 0x82;
const Length = { shortMax: 125, in16Bits: 126, in64Bits: 127 } as const;

/**
 * A whole binary WebSocket frame, as a server sends it (RFC 6455, section 5.2). ws would write the header and the
 * payload apart, which costs more, for each client on every tick.
 */
export function binaryFrame(payload: Uint8Array): Buffer {
  const { length } = payload;
  const start = length <= Length.shortMax ? 2 : length <= 0xffff ? 4 : 10;
  const frame = Buffer.allocUnsafe(start + length);
  frame[0] = FINAL_BINARY;
  frame[1] = start === 2 ? length : start === 4 ? Length.in16Bits : Length.in64Bits;
  if (start === 4) frame.writeUInt16BE(length, 2);
  if (start === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame.set(payload, start);
  return frame;
}
