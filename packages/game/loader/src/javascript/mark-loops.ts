import { type AnyNode, type Expression, parse, type Super } from 'acorn';

/** The name under which marked code finds its `LoopWatch`. */
export const WATCH = '__portalspaceWatch';
/** A function whose text is sent to a worker must run there too, without the watch. */
const IS_WATCHED = `typeof ${WATCH} == "object"`;
const LAP = `${IS_WATCHED} && ${WATCH}.lap()`;
const through = (method: string): string => `(${IS_WATCHED} ? ${WATCH}.${method} : (v) => v)(`;

/** None adds a line. All but the first two open a bracket, which `close` closes. */
const MARKS = {
  /** It can stand before any statement, a loop's body with no braces too. */
  loop: `if (${LAP}); else `,
  block: `;${LAP};`,
  arrow: `(${LAP}, `,
  resumed: through('resumed'),
  callback: through('callback'),
  pattern: through('pattern'),
  close: `/*${WATCH}*/)`,
};
const ANY_MARK = new RegExp(
  Object.values(MARKS)
    .map((mark) => mark.replace(/[^\w ]/g, '\\$&'))
    .join('|'),
  'g',
);
/** What these are given runs as a microtask, straight after other code. */
const DEFERRING = new Set(['then', 'catch', 'finally', 'queueMicrotask', 'nextTick']);
/** esbuild starts each file's part of a bundle with a comment that names it. */
const HEADING = /^\/\/ (.+)$/gm;

type Insertion = [at: number, mark: string];

const around = ({ start, end }: AnyNode, mark: string): Insertion[] => [
  [start, mark],
  [end, MARKS.close],
];

function nameOf(callee: Expression | Super): string {
  const last = callee.type === 'MemberExpression' ? callee.property : callee;
  return last.type === 'Identifier' ? last.name : '';
}

function marksOf(node: AnyNode): Insertion[] {
  switch (node.type) {
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      return [[node.body.start, MARKS.loop]];
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression': {
      const { body } = node;
      if (body.type !== 'BlockStatement') return around(body, MARKS.arrow);
      return [[body.body.findLast((line) => 'directive' in line)?.end ?? body.start + 1, MARKS.block]];
    }
    case 'AwaitExpression':
      return around(node, MARKS.resumed);
    case 'Literal':
      return node.regex ? around(node, MARKS.pattern) : [];
    case 'NewExpression':
    case 'CallExpression': {
      const [name, [first]] = [nameOf(node.callee), node.arguments];
      if (name === 'RegExp' && node.callee.type === 'Identifier') return around(node, MARKS.pattern);
      return DEFERRING.has(name) && first && first.type !== 'SpreadElement' ? around(first, MARKS.callback) : [];
    }
    default:
      return [];
  }
}

/** In order. Of those that open at one place, the outer comes first. */
function findMarks(part: string): Insertion[] {
  const marks: Insertion[] = [];
  const nodes: object[] = [parse(part, { ecmaVersion: 'latest' })];
  for (let node; (node = nodes.pop());) {
    marks.push(...marksOf(node as AnyNode));
    for (const child of Object.values(node) as unknown[]) if (child && typeof child === 'object') nodes.push(child);
  }
  return marks.toSorted(([a], [b]) => a - b);
}

export function markPart(part: string): string {
  try {
    const marks: Insertion[] = [[0, ''], ...findMarks(part)];
    return marks.map(([at, mark], i) => mark + part.slice(at, marks[i + 1]?.[0])).join('');
  } catch {
    // A text that quotes a heading has cut it short. It runs unmarked.
    return part;
  }
}

/**
 * Makes the loops, functions, awaits and patterns in a plugin's own files report to its watch. Libraries are left
 * alone, since they take long to parse. `files` has each name in the bundle, and whether that file is the plugin's own.
 */
export function markLoops(bundle: string, files: ReadonlyMap<string, boolean>): string {
  const headings = [...bundle.matchAll(HEADING)].filter(([, name]) => files.has(name));
  const parts = headings.map(({ index, 1: name }, i) => {
    const part = bundle.slice(index, headings[i + 1]?.index);
    return files.get(name) ? markPart(part) : part;
  });
  return bundle.slice(0, headings[0]?.index) + parts.join('');
}

/** Where a column of a marked line was before, which is what the source map knows. Columns count from 0. */
export function unmarkedColumn(line: string, column: number): number {
  let added = 0;
  for (const { index, 0: mark } of line.matchAll(ANY_MARK)) added += Math.max(0, Math.min(mark.length, column - index));
  return column - added;
}
