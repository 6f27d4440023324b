// Turns a line that was typed at a console into an expression that may await, and whose variables outlast it.
import { type ModuleDeclaration, parse, type Pattern, type Statement } from 'acorn';
import { markPart } from './mark-loops.ts';

export interface Line {
  /** To run with the console's variables in scope. It gives a promise of the value of the last expression. */
  expression: string;
  /** The variables that it declares. */
  names: string[];
}

type Statements = (Statement | ModuleDeclaration)[];

const parseLine = (text: string): Statements =>
  parse(text, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true, preserveParens: true }).body;

/** Whether the parser failed only because the text has run out. */
function isCutShort(error: unknown, text: string): boolean {
  const { message, pos } = error as SyntaxError & { pos: number };
  return pos >= text.length || /^Unterminated (template|comment)/.test(message);
}

function statementsOf(text: string): Statements {
  try {
    return parseLine(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const advice = message.startsWith("'import' and 'export'") ? 'Use require(name) in place of import.' : message;
    throw Object.assign(new SyntaxError(advice), isCutShort(error, text) && { name: 'IncompleteInput' });
  }
}

/** Braces around a whole line are more likely meant as an object than as a block. */
function asExpression(text: string): string {
  if (!/^\s*\{/.test(text)) return text;
  const wrapped = `(${text}\n)`;
  try {
    parseLine(wrapped);
    return wrapped;
  } catch (error) {
    return isCutShort(error, `(${text}`) ? `(${text}` : text;
  }
}

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => namesIn(part.type === 'Property' ? part.value : part));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

/** Throws a `SyntaxError`, which is named `IncompleteInput` if more lines could mend it. */
export function readLine(typed: string): Line {
  const text = asExpression(typed);
  const statements = statementsOf(text).filter(({ type }) => type !== 'EmptyStatement');
  const names: string[] = [];
  const sourceOf = ({ start, end }: { start: number; end: number }): string => text.slice(start, end);
  const hoisted: string[] = [];
  const rest = statements.map((statement) => {
    if (statement.type === 'VariableDeclaration') {
      names.push(...statement.declarations.flatMap(({ id }) => namesIn(id)));
      return `(${statement.declarations.map((part) => sourceOf(part) + (part.init ? '' : ' = undefined')).join()})`;
    }
    if (statement.type === 'FunctionDeclaration' || statement.type === 'ClassDeclaration') {
      names.push(statement.id.name);
      const assignment = `${statement.id.name} = ${sourceOf(statement)}`;
      if (statement.type === 'ClassDeclaration') return assignment;
      hoisted.push(assignment);
      return '';
    }
    const isResult = statement === statements.at(-1) && statement.type === 'ExpressionStatement';
    return isResult ? `return (${sourceOf(statement.expression)})` : sourceOf(statement);
  });
  return { expression: markPart(`(async () => { ${[...hoisted, ...rest].join(';\n')} })()`), names };
}
