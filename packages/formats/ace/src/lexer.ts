// MySQL's tokens, read from bytes. A string cut from a file's text would keep the whole text in memory.
import { isUtf8 } from 'node:buffer';
import { encodingOf } from '@portalspace/common';

export type TokenKind = 'word' | 'name' | 'number' | 'string' | 'sign' | 'end';

/** Something wrong in a file. The message is a clause, such as "this string is never closed". */
export class SqlError extends Error {
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}

const [LF, CR, SPACE, STAR, SLASH, BACKSLASH, HASH, MINUS, PLUS, DOT] = Buffer.from('\n\r */\\#-+.');
const [QUOTE, DOUBLE_QUOTE, BACKTICK, LOWER_E] = Buffer.from('\'"`e');
const LOWER_CASE = 0x20;
const IS_WORD = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w@$]/.test(String.fromCharCode(byte))));
/** Joined files have a byte-order mark in the middle, and text from a web page has no-break spaces. */
const WIDE_BLANKS = ['\ufeff', '\u00a0'].map((blank) => Buffer.from(blank));
const ESCAPES: Record<string, string> = { 0: '\0', b: '\b', n: '\n', r: '\r', t: '\t', Z: '\x1a' };

const isDigit = (byte: number): boolean => byte >= 0x30 && byte <= 0x39;

const NOT_UTF8 = 'this is not saved as UTF-8';

/** Stands on one token at a time. */
export class Lexer {
  readonly bytes: Buffer;
  kind: TokenKind = 'end';
  start = 0;
  end = 0;

  constructor(bytes: Buffer) {
    const encoding = encodingOf(bytes);
    // A dump may hold bytes that are not text, in tables that are not read. So UTF-8 is checked only where it is used.
    this.bytes = encoding === 'utf-8' ? bytes : Buffer.from(new TextDecoder(encoding).decode(bytes));
    if (this.bytes.subarray(0, 2).includes(0)) this.fail(NOT_UTF8);
    this.next();
  }

  next(): void {
    const { bytes } = this;
    let at = (this.start = this.#skipBlanks(this.end));
    const byte = bytes[at];
    if (at >= bytes.length) this.kind = 'end';
    else if (byte === QUOTE || byte === DOUBLE_QUOTE || byte === BACKTICK) {
      this.kind = byte === BACKTICK ? 'name' : 'string';
      at = this.#skipQuoted(at);
    } else if (this.#startsNumber(at)) {
      this.kind = 'number';
      for (at++; IS_WORD[bytes[at]] || bytes[at] === DOT || this.#isExponentSign(at);) at++;
    } else if (IS_WORD[byte]) {
      this.kind = 'word';
      while (IS_WORD[bytes[at]]) at++;
    } else {
      this.kind = 'sign';
      at++;
    }
    this.end = at;
  }

  isSign(sign: string): boolean {
    return this.kind === 'sign' && this.bytes[this.start] === sign.charCodeAt(0);
  }

  /** Moves past this sign, if it is here. */
  takeSign(sign: string): boolean {
    if (!this.isSign(sign)) return false;
    this.next();
    return true;
  }

  /** The keyword or name that is here, in lower case. Empty for any other token. */
  get word(): string {
    if (this.kind !== 'word' && this.kind !== 'name') return '';
    const margin = this.kind === 'name' ? 1 : 0;
    return this.bytes.toString('latin1', this.start + margin, this.end - margin).toLowerCase();
  }

  source(start: number, end: number): string {
    const bytes = this.bytes.subarray(start, end);
    return isUtf8(bytes) ? bytes.toString() : this.fail(NOT_UTF8, start);
  }

  /** The value of the string token that lies there. */
  unquote(start: number, end: number): string {
    const escapes = this.bytes[start] === QUOTE ? /\\(.)|''/gs : /\\(.)|""/gs;
    return this.source(start + 1, end - 1).replace(escapes, (whole, escaped?: string) =>
      escaped === undefined ? whole[0] : (ESCAPES[escaped] ?? escaped),
    );
  }

  fail(message: string, at = this.start): never {
    const before = this.bytes.toString('latin1', 0, at);
    throw new SqlError(message, (at < this.bytes.length ? before : before.trimEnd()).split(/\r\n?|\n/).length);
  }

  /** Fails, saying what is here instead. */
  expected(what: string): never {
    const end = this.bytes[this.start] < 0x80 ? this.end : this.start + 3;
    const found = JSON.stringify(this.bytes.toString('utf8', this.start, Math.min(end, this.start + 40)));
    return this.fail(`expected ${what}, but ${this.kind === 'end' ? 'the file ends' : `found ${found}`}`);
  }

  #startsNumber(start: number): boolean {
    const { bytes } = this;
    const at = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
    return isDigit(bytes[at]) || (bytes[at] === DOT && isDigit(bytes[at + 1]));
  }

  #isExponentSign(at: number): boolean {
    const { bytes } = this;
    return (bytes[at] === MINUS || bytes[at] === PLUS) && (bytes[at - 1] | LOWER_CASE) === LOWER_E;
  }

  #skipQuoted(start: number): number {
    const { bytes } = this;
    const quote = bytes[start];
    for (let at = start + 1; at < bytes.length; at++) {
      if (bytes[at] === BACKSLASH && quote !== BACKTICK) at++;
      else if (bytes[at] === quote && bytes[++at] !== quote) return at;
    }
    return this.fail('a quote opens here and is never closed', start);
  }

  #skipBlanks(start: number): number {
    const { bytes } = this;
    for (let at = start; ;) {
      const byte = bytes[at];
      if (byte <= SPACE) at++;
      else if (byte === SLASH && bytes[at + 1] === STAR) at = this.#skipComment(at);
      else if (byte === HASH || (byte === MINUS && bytes[at + 1] === MINUS)) {
        while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
      } else {
        const blank = byte > 0x7f && WIDE_BLANKS.find((wide) => wide.equals(bytes.subarray(at, at + wide.length)));
        if (!blank) return at;
        at += blank.length;
      }
    }
  }

  #skipComment(start: number): number {
    const { bytes } = this;
    for (let at = start + 3; at < bytes.length; at++) if (bytes[at] === SLASH && bytes[at - 1] === STAR) return at + 1;
    return this.fail('a comment opens here and is never closed', start);
  }
}
