// The statements that ACE's files are made of. Names of tables and columns are in lower case.
import { Lexer } from './lexer.ts';
import { type Columns, Row } from './row.ts';

/** `WHERE column = value`, or `WHERE column IN (values)`. */
export interface Condition {
  column: string;
  values: (number | string)[];
}

/** What to do with a table's statements. */
export interface TableReader {
  /** The row is valid only during the call. */
  insert(row: Row): void;
  /** With no condition, every row goes. Returns whether it could do that. */
  delete?(condition: Condition | undefined): boolean;
}

export interface Script {
  tables: ReadonlyMap<string, TableReader>;
  /** A statement would change one of `tables`, in a way that takes a database. */
  onSkipped(): void;
}

const MODIFIERS = new Set(['ignore', 'into', 'from', 'low_priority', 'delayed', 'quick', 'if', 'not', 'exists']);
const CONSTRAINTS = new Set(['primary', 'unique', 'key', 'index', 'constraint', 'foreign', 'check', 'fulltext']);
/** These change no rows. */
const HARMLESS = new Set('set use drop alter lock unlock start begin commit select analyze optimize'.split(' '));
/** ACE's files repeat a few dozen column lists. Past this many, the others are read each time. */
const COLUMN_LISTS_MAX = 1000;

function readTableName(lexer: Lexer): string {
  while (lexer.kind === 'word' && MODIFIERS.has(lexer.word)) lexer.next();
  let name: string;
  do {
    name = lexer.word || lexer.expected("a table's name");
    lexer.next();
  } while (lexer.takeSign('.'));
  return name;
}

const isAtEnd = (lexer: Lexer): boolean => lexer.kind === 'end' || lexer.isSign(';');

/** A forgotten semicolon would otherwise lose the rows of the statement after it. */
function skipRest(lexer: Lexer): void {
  for (; !isAtEnd(lexer); lexer.next())
    if (lexer.kind === 'word' && lexer.word === 'insert') lexer.expected('a semicolon');
}

function readColumns(lexer: Lexer): Columns {
  const columns = new Map<string, number>();
  do {
    lexer.next();
    if (columns.has(lexer.word)) lexer.fail(`the column ${lexer.word} is named twice`);
    columns.set(lexer.word || lexer.expected("a column's name"), columns.size);
    lexer.next();
  } while (lexer.isSign(','));
  return lexer.isSign(')') ? columns : lexer.expected('a comma or a closing bracket');
}

function readDeclaredColumns(lexer: Lexer): Columns {
  const columns = new Map<string, number>();
  for (let depth = 0; !isAtEnd(lexer);) {
    depth += Number(lexer.isSign('(')) - Number(lexer.isSign(')'));
    const startsItem = depth === 1 && (lexer.isSign('(') || lexer.isSign(','));
    lexer.next();
    if (startsItem && (lexer.kind === 'name' || !CONSTRAINTS.has(lexer.word))) columns.set(lexer.word, columns.size);
  }
  return columns;
}

/** Nothing, if it is of any other form. */
function readCondition(lexer: Lexer): Condition | undefined {
  lexer.next();
  while (lexer.takeSign('('));
  const column = lexer.word;
  lexer.next();
  if (!lexer.isSign('=') && lexer.word !== 'in') return undefined;
  const values: Condition['values'] = [];
  for (lexer.next(); !isAtEnd(lexer); lexer.next()) {
    if (lexer.kind === 'number') values.push(Number(lexer.source(lexer.start, lexer.end)));
    else if (lexer.kind === 'string') values.push(lexer.unquote(lexer.start, lexer.end));
    else if (!['(', ',', ')'].some((sign) => lexer.isSign(sign))) return undefined;
  }
  return { column, values };
}

/** Returns a function that runs one file's statements, or throws a `SqlError`. */
export function createScriptRunner({ tables, onSkipped }: Script): (bytes: Buffer) => void {
  const declared = new Map<string, Columns>();
  const listed = new Map<string, Columns>();

  /** Reading the list anew for each of 365,000 statements would take a third of the time. */
  function takeColumns(lexer: Lexer): Columns {
    const end = lexer.bytes.indexOf(0x29, lexer.start) + 1;
    const source = lexer.bytes.toString('latin1', lexer.start, end);
    let columns = listed.get(source);
    if (columns) lexer.end = end;
    else columns = readColumns(lexer);
    if (lexer.end === end && listed.size < COLUMN_LISTS_MAX) listed.set(source, columns);
    lexer.next();
    return columns;
  }

  function insert(lexer: Lexer, row: Row): void {
    const name = readTableName(lexer);
    const table = tables.get(name);
    const columns = lexer.isSign('(') ? takeColumns(lexer) : declared.get(name);
    const { word } = lexer;
    if (word === 'select' || word === 'set') return table && onSkipped();
    if (word !== 'values' && word !== 'value') lexer.expected('VALUES');
    if (table && !columns) lexer.fail(`this INSERT must list the columns of ${name}`);
    if (columns) row.columns = columns;
    do {
      lexer.next();
      const count = row.read();
      if (columns && count !== columns.size) row.fail(`this row has ${count} values for ${columns.size} columns`);
      table?.insert(row);
    } while (lexer.isSign(','));
    if (!isAtEnd(lexer) && lexer.word !== 'on') lexer.expected('a comma or a semicolon');
  }

  function remove(lexer: Lexer): void {
    const table = tables.get(readTableName(lexer));
    const isWhole = isAtEnd(lexer);
    const condition = lexer.word === 'where' ? readCondition(lexer) : undefined;
    if (table && !((isWhole || condition) && table.delete?.(condition))) onSkipped();
  }

  function run(lexer: Lexer, row: Row): void {
    const verb = lexer.kind === 'word' ? lexer.word : '';
    const isKnown = HARMLESS.has(verb) || /^(?:insert|replace|delete|truncate|update|create)$/.test(verb);
    if (!isKnown) lexer.expected('a statement such as INSERT');
    lexer.next();
    const namesTable = lexer.word === 'table';
    if (namesTable) lexer.next();
    if (verb === 'insert' || verb === 'replace') insert(lexer, row);
    else if (verb === 'delete' || verb === 'truncate') remove(lexer);
    else if (verb === 'create' && namesTable) declared.set(readTableName(lexer), readDeclaredColumns(lexer));
    else if (verb === 'update' && tables.has(readTableName(lexer))) onSkipped();
    skipRest(lexer);
  }

  return (bytes) => {
    const lexer = new Lexer(bytes);
    const row = new Row(lexer);
    while (lexer.kind !== 'end') if (!lexer.takeSign(';')) run(lexer, row);
  };
}
