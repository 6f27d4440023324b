import { DatError, type DatErrorCode } from './errors.ts';

/** A little-endian cursor that never reads, or lets its caller allocate, past the end. */
export class ByteReader {
  offset = 0;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  get remaining(): number {
    return this.#bytes.length - this.offset;
  }

  fail(code: DatErrorCode, problem: string): never {
    throw new DatError(code, `${problem} at byte ${this.offset} of ${this.#bytes.length}`);
  }

  #take(count: number): number {
    if (count > this.remaining) this.fail('past_end', `a field of ${count} bytes runs past the end`);
    this.offset += count;
    return this.offset - count;
  }

  u8(): number {
    return this.#view.getUint8(this.#take(1));
  }

  u16(): number {
    return this.#view.getUint16(this.#take(2), true);
  }

  i16(): number {
    return this.#view.getInt16(this.#take(2), true);
  }

  u32(): number {
    return this.#view.getUint32(this.#take(4), true);
  }

  i32(): number {
    return this.#view.getInt32(this.#take(4), true);
  }

  f32(): number {
    return this.#view.getFloat32(this.#take(4), true);
  }

  f64(): number {
    return this.#view.getFloat64(this.#take(8), true);
  }

  /** A view, not a copy. */
  bytes(count: number): Uint8Array {
    return new Uint8Array(this.#bytes.buffer, this.#bytes.byteOffset + this.#take(count), count);
  }

  /** Refuses a count that the remaining bytes cannot hold. */
  expectRoom(count: number, bytesEach: number): void {
    if (count * Math.max(1, bytesEach) > this.remaining) this.fail('past_end', `a count of ${count} runs past the end`);
  }

  align4(): void {
    this.#take(-this.offset & 3);
  }

  /** Leftover bytes mean that the layout was misread. */
  expectEnd(): void {
    if (this.remaining > 0) this.fail('trailing_bytes', `${this.remaining} bytes are left over`);
  }
}
