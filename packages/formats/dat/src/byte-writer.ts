/** A little-endian buffer that grows. An integer that does not fit its field is a bug in the caller, and throws. */
export class ByteWriter {
  #bytes = new Uint8Array(256);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  #reserve(count: number): number {
    const offset = this.#length;
    this.#length += count;
    if (this.#length > this.#bytes.length) {
      const larger = new Uint8Array(Math.max(this.#length, 2 * this.#bytes.length));
      larger.set(this.#bytes);
      this.#bytes = larger;
      this.#view = new DataView(larger.buffer);
    }
    return offset;
  }

  #integer(value: number, size: number, min: number, max: number): void {
    if (!Number.isInteger(value) || value < min || value > max) {
      throw new RangeError(`${value} is not an integer from ${min} to ${max}, at byte ${this.#length}`);
    }
    const offset = this.#reserve(size);
    for (let i = 0; i < size; i++) this.#bytes[offset + i] = value >>> (8 * i);
  }

  u8(value: number): void {
    this.#integer(value, 1, 0, 0xff);
  }

  u16(value: number): void {
    this.#integer(value, 2, 0, 0xffff);
  }

  i16(value: number): void {
    this.#integer(value, 2, -0x8000, 0x7fff);
  }

  u32(value: number): void {
    this.#integer(value, 4, 0, 0xffffffff);
  }

  i32(value: number): void {
    this.#integer(value, 4, -0x80000000, 0x7fffffff);
  }

  f32(value: number): void {
    const offset = this.#reserve(4);
    this.#view.setFloat32(offset, value, true);
  }

  f64(value: number): void {
    const offset = this.#reserve(8);
    this.#view.setFloat64(offset, value, true);
  }

  bytes(bytes: Uint8Array): void {
    const offset = this.#reserve(bytes.length);
    this.#bytes.set(bytes, offset);
  }

  align4(): void {
    this.#reserve(-this.#length & 3);
  }

  finish(): Uint8Array {
    return this.#bytes.slice(0, this.#length);
  }
}
