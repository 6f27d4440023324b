import type { Lexer, TokenKind } from './lexer.ts';

/** A table's columns by their names in lower case, with their places in a row. */
export type Columns = ReadonlyMap<string, number>;

const WORD_VALUES: Record<string, number> = { true: 1, false: 0 };
/** How mysqldump writes a bit: `b'1'`, or a raw byte in a string. */
const BIT = /^(?:b'([01])'|(?:_binary\s*)?'(?:\\(0)|[^ -~])')$/i;

/** One bracketed row of an `INSERT`. A value is converted only when it is asked for, and most never are. */
export class Row {
  columns: Columns = new Map();
  readonly #lexer: Lexer;
  readonly #kinds: (TokenKind | 'expression')[] = [];
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  #start = 0;

  constructor(lexer: Lexer) {
    this.#lexer = lexer;
  }

  /** Reads the row that the lexer is at, and returns how many values it has. */
  read(): number {
    const lexer = this.#lexer;
    this.#start = lexer.start;
    if (!lexer.takeSign('(')) lexer.expected('a row in brackets');
    let count = 0;
    do this.#readValue(count++);
    while (lexer.takeSign(','));
    lexer.next();
    return count;
  }

  fail(message: string): never {
    return this.#lexer.fail(message, this.#start);
  }

  /** Nothing for NULL, or if the statement has no such column. */
  optional(column: string): number | undefined {
    const index = this.columns.get(column);
    if (index === undefined) return undefined;
    const source = this.#lexer.bytes.toString('latin1', this.#starts[index], this.#ends[index]);
    const value = this.#kinds[index] === 'number' ? Number(source) : this.#unusualNumber(index, source);
    if (value === undefined || Number.isFinite(value)) return value;
    return this.#lexer.fail(
      `${column} must be a number, not ${JSON.stringify(source.slice(0, 40))}`,
      this.#starts[index],
    );
  }

  number(column: string): number {
    return this.optional(column) ?? this.fail(`this row has no ${column}`);
  }

  /** An unsigned 32-bit number. Some tools write those above 0x7FFFFFFF as negative. */
  id(column: string): number {
    const value = this.number(column);
    if (Number.isInteger(value) && value >= -(2 ** 31) && value < 2 ** 32) return value >>> 0;
    return this.fail(`${column} must be a whole number of 32 bits, not ${value}`);
  }

  /** Whether the value is a variable or a call, such as `@parent_id`. */
  isComputed(column: string): boolean {
    const kind = this.#kinds[this.columns.get(column) ?? -1];
    return kind === 'word' || kind === 'expression';
  }

  /** Empty for NULL, or if the statement has no such column. */
  text(column: string): string {
    const index = this.columns.get(column);
    if (index === undefined) return '';
    const [kind, start, end] = [this.#kinds[index], this.#starts[index], this.#ends[index]];
    if (kind === 'string') return this.#lexer.unquote(start, end);
    const source = this.#lexer.source(start, end);
    if (kind === 'number') return source;
    return source.toLowerCase() === 'null' ? '' : this.#lexer.fail(`${column} must be a text in quotes`, start);
  }

  #unusualNumber(index: number, source: string): number | undefined {
    const [isBit, digit, zero] = BIT.exec(source) ?? [];
    if (isBit) return Number(digit ?? zero ?? 1);
    const word = (this.#kinds[index] === 'string' ? source.slice(1, -1) : source).trim().toLowerCase();
    if (word === 'null') return undefined;
    return Object.hasOwn(WORD_VALUES, word) ? WORD_VALUES[word] : Number(word.replace(/^-\s+/, '-') || NaN);
  }

  /** Stops at the comma or bracket after it. */
  #readValue(index: number): void {
    const lexer = this.#lexer;
    if (lexer.isSign(',') || lexer.isSign(')')) lexer.expected('a value');
    this.#kinds[index] = lexer.kind;
    this.#starts[index] = lexer.start;
    for (let depth = 0, before: TokenKind = 'sign'; ; this.#kinds[index] = 'expression') {
      const { kind } = lexer;
      const lacksComma = (before === 'number' || before === 'string') && kind !== 'sign';
      if (lacksComma || kind === 'end' || lexer.isSign(';')) lexer.expected('a comma or a closing bracket');
      if (kind === 'sign') depth += Number(lexer.isSign('(')) - Number(lexer.isSign(')'));
      before = kind;
      this.#ends[index] = lexer.end;
      lexer.next();
      if (depth <= 0 && (lexer.isSign(',') || lexer.isSign(')'))) return;
    }
  }
}
