// A message that is larger than a packet travels in pieces.

export interface Piece {
  bytes: Uint8Array;
  /** How many more pieces its message has. */
  following: number;
}

export function split(message: Uint8Array, pieceBytesMax: number): Piece[] {
  const count = Math.ceil(message.length / pieceBytesMax);
  return Array.from({ length: count }, (_, at) => ({
    bytes: message.subarray(at * pieceBytesMax, (at + 1) * pieceBytesMax),
    following: count - 1 - at,
  }));
}

/** Puts the pieces of one message after another together. */
export class Assembly {
  #parts: Uint8Array[] = [];

  /** How many pieces of an unfinished message it has. */
  get size(): number {
    return this.#parts.length;
  }

  /** Returns the message that this piece completes. */
  add({ bytes, following }: Piece): Uint8Array | undefined {
    if (following === 0 && this.#parts.length === 0) return bytes;
    this.#parts.push(bytes);
    return following === 0 ? Buffer.concat(this.#parts.splice(0)) : undefined;
  }
}
