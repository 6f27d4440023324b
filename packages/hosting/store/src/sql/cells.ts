// What a column may be given. PostgreSQL refuses NUL in text, libsql ends the text there, and both turn every lone
// surrogate into the same character. So those are written as U+FDD0, which is no character, and four hex digits.

const MARK = '\ufdd0';
const CODE = '0000|d[89a-f][\\da-f]{2}|fdd0';
const UNSAFE = new RegExp(`\\0|\\p{Cs}|${MARK}(?=${CODE})`, 'gu');
const ESCAPED = new RegExp(`${MARK}(${CODE})`, 'g');

function escapeText(text: string): string {
  if (text.isWellFormed() && !text.includes('\0') && !text.includes(MARK)) return text;
  return text.replace(UNSAFE, (unit) => MARK + unit.charCodeAt(0).toString(16).padStart(4, '0'));
}

/** libsql aborts the whole process, past any catch, on a parameter of another type. SQLite stores NaN as null. */
export function toCell(value: unknown): unknown {
  if (typeof value === 'string') return escapeText(value);
  if (value instanceof Uint8Array) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return Buffer.from(value);
  if (value === null || typeof value === 'number') return Number.isNaN(value) ? null : value;
  throw new TypeError(`A ${typeof value} cannot be stored in a column.`);
}

/** Undoes `toCell`, in place. */
export function fromCells<Row>(rows: Row[]): Row[] {
  for (const row of rows as Record<string, unknown>[]) {
    for (const column in row) {
      const cell = row[column];
      if (typeof cell === 'string' && cell.includes(MARK))
        row[column] = cell.replace(ESCAPED, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
    }
  }
  return rows;
}
