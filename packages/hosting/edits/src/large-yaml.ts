// The `yaml` package's syntax tree takes fifty times the room of its text. Here the items of a long list become plain
// values while the parser is still at work, so only a little of that tree exists at any time.
import { Composer, CST, type Document, isNode, isScalar, isSeq, Lexer, type Node, Parser, Scalar, visit } from 'yaml';

export type Path = readonly PropertyKey[];
type List = CST.BlockSequence | CST.FlowCollection;

/** The text is not YAML. */
export class YamlFault extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

/** How much of a list's text is parsed before its finished items are taken out. */
const BATCH_CHARACTERS = 8192;

const sourceToken = (type: CST.SourceToken['type'], source: string, offset: number): CST.SourceToken => ({
  type,
  source,
  offset,
  indent: 0,
});

const isList = (token: CST.Token | undefined): token is List =>
  token?.type === 'block-seq' || (token?.type === 'flow-collection' && token.start.type === 'flow-seq-start');

/** An anchor and its aliases have to be composed together. */
function hasLinks({ start, key, sep = [], value }: CST.CollectionItem): boolean {
  return [...start, key, ...sep, value].some(
    (token) =>
      token?.type === 'anchor' || token?.type === 'alias' || (CST.isCollection(token) && token.items.some(hasLinks)),
  );
}

/** Some of a list's items as a list of their own. In brackets each brings its comma, so a blank item goes first. */
function listOf(list: List, items: CST.CollectionItem[], end: number): List {
  if (list.type === 'block-seq') return { ...list, items: items as CST.BlockSequence['items'] };
  const blank: CST.FlowScalar = { type: 'scalar', source: '~', offset: list.offset, indent: list.indent };
  return { ...list, items: [{ start: [], value: blank }, ...items], end: [sourceToken('flow-seq-end', ']', end)] };
}

/** A document in which each item that was taken out is a `Scalar` that holds the whole of its value. */
function parse(text: string): Document.Parsed {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  const faults: YamlFault[] = [];
  /** For each long list: how many items stay at its start, where the last batch ended, and what has been taken. */
  const lists = new WeakMap<CST.Token, { staying: number; offset: number; taken: Node[] }>();

  function compose(given: CST.Token[]): Document.Parsed {
    const [document, another] = new Composer({ keepSourceTokens: true, logLevel: 'error' }).compose(given, true);
    for (const { message, pos } of document.errors) faults.push(new YamlFault(message, pos[0]));
    if (another) faults.push(new YamlFault('a second document starts here', another.range[0]));
    visit(document, {
      Seq(_, node) {
        const taken = lists.get(node.srcToken!)?.taken;
        if (taken) node.items = (node.items as Node[]).concat(taken).toSorted((a, b) => a.range![0] - b.range![0]);
      },
    });
    return document;
  }

  function takeFinishedItems(list: List): void {
    const { staying, offset, taken } = lists.get(list) ?? { staying: 1, offset: list.offset, taken: [] };
    if (parser.offset - offset < BATCH_CHARACTERS) return;
    const items: CST.CollectionItem[] = list.items;
    const [free, linked]: CST.CollectionItem[][] = [[], []];
    for (const item of items.slice(staying, -1)) (hasLinks(item) ? linked : free).push(item);
    items.splice(staying, free.length + linked.length, ...linked);
    lists.set(list, { staying: staying + linked.length, offset: parser.offset, taken });

    // A parser has work left to do on a list when it closes it.
    const closer = new Parser();
    const start = [sourceToken('doc-start', '---', offset), sourceToken('newline', '\n', offset)];
    closer.stack.push({ type: 'document', offset, start }, listOf(list, free, parser.offset));
    const batch = compose([...tokens.filter(({ type }) => type === 'directive'), ...closer.end()]);
    if (faults.length > 0 || !isSeq<Node>(batch.contents)) return;
    // Quoted text is built a character at a time, and only a copy of it is compact.
    const values = structuredClone(batch.toJS() as unknown[]);
    for (let index = list.type === 'block-seq' ? 0 : 1; index < values.length; index++)
      taken.push(Object.assign(new Scalar(values[index]), { range: batch.contents.items[index].range }));
  }

  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (faults.length > 0 || tokens.at(-1)?.type === 'error') break;
    const top = parser.stack.at(-1);
    if (isList(top) && lexeme === (top.type === 'block-seq' ? '-' : ',')) takeFinishedItems(top);
  }
  const document = compose([...tokens, ...parser.end()]);
  if (faults.length > 0) throw faults.reduce((first, fault) => (fault.offset < first.offset ? fault : first));
  return document;
}

/** Where the value at `path` starts, or else the nearest that would hold it. */
function offsetIn(document: Document, text: string, path: Path): number {
  const node: unknown = document.getIn(path, true);
  if (isNode(node)) return node.range?.[0] ?? 0;
  for (let depth = path.length - 1; depth >= 0; depth--) {
    const holder: unknown = document.getIn(path.slice(0, depth), true);
    if (!isNode(holder)) continue;
    const [start, end] = holder.range!;
    if (!isScalar(holder) || typeof holder.value !== 'object' || holder.source !== undefined || !holder.value)
      return start;
    // It was taken out. It is parsed again by itself, in the column in which it stood.
    const lineStart = text.lastIndexOf('\n', start) + 1;
    const alone = ' '.repeat(start - lineStart) + text.slice(start, end);
    return lineStart + offsetIn(parse(alone), alone, path.slice(depth));
  }
  return 0;
}

/** Throws a `YamlFault`. Lines must end in `\n`. */
export function readYaml(text: string): { content: unknown; offsetOf(path: Path): number } {
  const document = parse(text);
  try {
    return { content: document.toJS(), offsetOf: (path) => offsetIn(document, text, path) };
  } catch (error) {
    throw new YamlFault((error as Error).message, 0);
  }
}
