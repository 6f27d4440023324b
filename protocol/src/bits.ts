/** The most that one call moves, so that it fits a 32-bit word beside a partly filled byte. */
const CHUNK_BITS = 24;

/** A signed number's Exp-Golomb code, without the zeros in front. */
const signedCode = (value: number): number => ((value << 1) ^ (value >> 31)) + 1;
const bitsOfCode = (code: number): number => 63 - 2 * Math.clz32(code);

/** Writes bits, most significant first, into a buffer that grows and is then reused. */
export class BitWriter {
  /** Bits written so far. */
  length = 0;
  #bytes = new Uint8Array(1024);
  #view = new DataView(this.#bytes.buffer);
  /** The bits of the last, partly filled byte, at the top of the word. */
  #partial = 0;

  reset(): void {
    this.length = 0;
    this.#partial = 0;
  }

  /** Holds these bytes in place of what was written, to be copied from. */
  load(bytes: Uint8Array): void {
    while (bytes.length + 8 > this.#bytes.length) this.#grow();
    this.#bytes.set(bytes);
    this.length = 8 * bytes.length;
    this.#partial = 0;
  }

  #grow(): void {
    const larger = new Uint8Array(2 * this.#bytes.length);
    larger.set(this.#bytes);
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }

  /** From 1 to 24 bits, which must hold `value`. */
  put(value: number, bits: number): void {
    const at = this.length >>> 3;
    const filled = (this.length & 7) + bits;
    if (at + 8 > this.#bytes.length) this.#grow();
    const word = this.#partial | (value << (32 - filled));
    this.#view.setInt32(at, word);
    this.#partial = word << (filled & 24);
    this.length += bits;
  }

  int32(value: number): void {
    this.put(value >>> 16, 16);
    this.put(value & 0xffff, 16);
  }

  /** Exp-Golomb, for values below 2²⁴ − 1: 0 takes one bit, 1 and 2 take three, 3 to 6 take five. */
  unsigned(value: number): void {
    const bits = 32 - Math.clz32(value + 1);
    if (2 * bits - 1 <= CHUNK_BITS) return this.put(value + 1, 2 * bits - 1);
    this.put(0, bits - 1);
    this.put(value + 1, bits);
  }

  /** 0, −1, 1, −2 … as 0, 1, 2, 3 … */
  signed(value: number): void {
    this.unsigned((value << 1) ^ (value >> 31));
  }

  /** `put`, and then `signed` four times. Nearly always they fit one word, and are written as one. */
  putWithFourSigned(value: number, bits: number, a: number, b: number, c: number, d: number): void {
    const codeA = signedCode(a);
    const codeB = signedCode(b);
    const codeC = signedCode(c);
    const codeD = signedCode(d);
    const afterC = bitsOfCode(codeD);
    const afterB = afterC + bitsOfCode(codeC);
    const afterA = afterB + bitsOfCode(codeB);
    const all = afterA + bitsOfCode(codeA);
    if (bits + all <= CHUNK_BITS)
      return this.put((value << all) | (codeA << afterA) | (codeB << afterB) | (codeC << afterC) | codeD, bits + all);
    this.put(value, bits);
    this.signed(a);
    this.signed(b);
    this.signed(c);
    this.signed(d);
  }

  /** Appends the bits of `source` from `start` up to `end`. */
  copy(source: BitWriter, start: number, end: number): void {
    for (let at = start; at < end; at += CHUNK_BITS) {
      const bits = Math.min(CHUNK_BITS, end - at);
      this.put(source.#peek(at, bits), bits);
    }
  }

  #peek(at: number, bits: number): number {
    return (this.#view.getInt32(at >>> 3) << (at & 7)) >>> (32 - bits);
  }

  /** The bits from `start` up to `end` at the top of a word, with their count at its foot, or 0 if they are too many. */
  codeOf(start: number, end: number): number {
    const bits = end - start;
    return bits > CHUNK_BITS ? 0 : (this.#peek(start, bits) << (32 - bits)) | bits;
  }

  /**
   * Appends `codes[keys[i]]` for each i from `first` up to `end`, and returns the i at which it met a code of 0, else
   * `end`. Putting snapshots together is mostly this loop, so it keeps its state in locals.
   */
  putCodes(codes: Int32Array, keys: Int32Array, first: number, end: number): number {
    while ((this.length >>> 3) + 3 * (end - first) + 8 > this.#bytes.length) this.#grow();
    const view = this.#view;
    let { length } = this;
    let partial = this.#partial;
    let i = first;
    for (; i < end; i++) {
      const code = codes[keys[i]];
      if (code === 0) break;
      const held = length & 7;
      const word = partial | ((code & ~31) >>> held);
      view.setInt32(length >>> 3, word);
      partial = word << ((held + (code & 31)) & 24);
      length = (length + (code & 31)) | 0;
    }
    this.length = length;
    this.#partial = partial;
    return i;
  }

  /** Padded with zero bits. A view, valid until the next write. */
  bytes(): Uint8Array {
    return this.#bytes.subarray(0, (this.length + 7) >>> 3);
  }
}

/** Reads what `BitWriter` wrote. Throws a `RangeError` rather than read past the end. */
export class BitReader {
  /** Bits read so far. */
  position = 0;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** At least the next 24 bits, at the top of a word. Those past the end are zeros. */
  #peek(): number {
    const bytes = this.#bytes;
    const at = this.position >>> 3;
    let word = 0;
    if (at + 4 <= bytes.length) word = (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
    else for (let i = at; i < bytes.length; i++) word |= bytes[i] << (24 - 8 * (i - at));
    return word << (this.position & 7);
  }

  #skip(bits: number): void {
    this.position += bits;
    if (this.position > 8 * this.#bytes.length) throw new RangeError('the snapshot ends early');
  }

  bit(): number {
    const at = this.position;
    this.#skip(1);
    return (this.#bytes[at >>> 3] >> (7 - (at & 7))) & 1;
  }

  /** From 1 to 32 bits; all 32 give a signed integer. */
  get(bits: number): number {
    if (bits > CHUNK_BITS) return (this.get(bits - 16) << 16) | this.get(16);
    const value = this.#peek() >>> (32 - bits);
    this.#skip(bits);
    return value;
  }

  unsigned(): number {
    const word = this.#peek();
    const zeros = Math.clz32(word);
    if (2 * zeros + 1 <= CHUNK_BITS) {
      this.#skip(2 * zeros + 1);
      return (word >>> (31 - 2 * zeros)) - 1;
    }
    this.#skip(Math.min(zeros, CHUNK_BITS));
    if (zeros >= CHUNK_BITS) throw new RangeError('the snapshot holds too long a number');
    return this.get(zeros + 1) - 1;
  }

  /** Adds a `signed` to each of `count` numbers from `at` on. Those that one word holds are taken from it together. */
  addSigned(numbers: Float64Array | Int32Array, at: number, count: number): void {
    const word = this.#peek();
    let used = 0;
    let i = 0;
    for (; i < count; i++) {
      const bits = 2 * Math.clz32(word << used) + 1;
      if (used + bits > CHUNK_BITS) break;
      const folded = ((word << used) >>> (32 - bits)) - 1;
      numbers[at + i] += (folded >>> 1) ^ -(folded & 1);
      used += bits;
    }
    this.#skip(used);
    for (; i < count; i++) numbers[at + i] += this.signed();
  }

  signed(): number {
    const folded = this.unsigned();
    return (folded >>> 1) ^ -(folded & 1);
  }
}
