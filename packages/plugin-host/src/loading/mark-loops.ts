import { type Node, parse } from 'acorn';

/** The function that a marked loop calls at the start of each lap. It returns nothing. */
export const LAP = '__portalspaceLap';
/** It can stand before any statement, a loop's body with no braces too, and adds no line. */
const MARK = `if (${LAP}()); else `;
const LOOP = /^(?:For(?:In|Of)?|(?:Do)?While)Statement$/;
/** esbuild starts each file's part of a bundle with a comment that names it. */
const HEADING = /^\/\/ (.+)$/gm;

/** Where the body of each loop starts. */
function findBodies(part: string): number[] {
  const starts: number[] = [];
  const nodes: object[] = [parse(part, { ecmaVersion: 'latest' })];
  for (let node; (node = nodes.pop());) {
    if ('type' in node && LOOP.test(String(node.type))) starts.push((node as Node & { body: Node }).body.start);
    for (const child of Object.values(node) as unknown[]) if (child && typeof child === 'object') nodes.push(child);
  }
  return starts.toSorted((a, b) => a - b);
}

function markPart(part: string): string {
  if (!/\b(?:for|while)\b/.test(part)) return part;
  try {
    return [0, ...findBodies(part)].map((start, i, starts) => part.slice(start, starts[i + 1])).join(MARK);
  } catch {
    // A text that quotes a heading has cut it short. It runs unmarked.
    return part;
  }
}

/**
 * Makes the loops in a plugin's own files call `LAP`. Libraries are left alone: they take long to parse, and some send
 * their functions' text to workers. `files` has each name in the bundle, and whether that file is the plugin's own.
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
  const marksBefore = line.slice(0, column).split(MARK).length - 1;
  return column - marksBefore * MARK.length;
}
