import type { AnimationTree } from '@portalspace/sdk';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Document, isCollection, isPair, isScalar, parse, visit } from 'yaml';
import { readShape } from './draft.ts';
import type { Editing } from './rows.tsx';

const KEY_ORDER = [
  'parameters',
  'mask',
  'additive',
  'weight',
  'start',
  'states',
  'transitions',
  'layers',
  'events',
  'sounds',
  'look',
];
/** What these hold has a line for each item. */
const TALL_KEYS = new Set(['parameters', 'states', 'transitions', 'layers', 'clips', 'events', 'sounds']);

const inOrder = (record: object): object =>
  Object.fromEntries(Object.entries(record).toSorted(([a], [b]) => KEY_ORDER.indexOf(a) - KEY_ORDER.indexOf(b)));

/** As a person would write it, with a line for each state and transition. */
export function formatTree(tree: AnimationTree): string {
  const document = new Document(inOrder({ ...tree, layers: tree.layers?.map(inOrder) }));
  visit(document, {
    Collection(_, node, path) {
      const isTall = (pair: unknown): boolean =>
        isPair(pair) && isScalar(pair.key) && TALL_KEYS.has(String(pair.key.value)) && isCollection(pair.value);
      node.flow = node !== document.contents && !isTall(path.at(-1)) && !node.items.some(isTall);
    },
  });
  return document.toString({ lineWidth: 0 });
}

/** The tree as a plugin's file. What is typed or pasted here becomes the tree, whenever it has a tree's shape. */
export function YamlView({ tree, change }: Editing): JSX.Element {
  const [typed, setTyped] = useState<{ text: string; fault?: string }>();
  const area = useRef<HTMLTextAreaElement>(null);
  const text = typed?.text ?? formatTree(tree);
  function type(next: string): void {
    try {
      change(readShape(parse(next, { merge: true, logLevel: 'error' }) ?? {}));
      setTyped({ text: next });
    } catch (error) {
      setTyped({ text: next, fault: (error as Error).message.split(/:?\n/)[0] });
    }
  }
  /** Without HTTPS a page has no clipboard, and the text is left selected. */
  function copy(): void {
    area.current!.select();
    navigator.clipboard?.writeText(text).catch(() => undefined);
  }
  return (
    <div class="yaml">
      <textarea
        ref={area}
        aria-label="YAML"
        aria-invalid={typed?.fault !== undefined}
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onBlur={() => typed?.fault ?? setTyped(undefined)}
      />
      <p>
        {typed?.fault ? (
          <span class="fault" role="alert">
            {typed.fault}
          </span>
        ) : (
          <span class="aside">A plugin reads such a file with ctx.animations.load(name, file).</span>
        )}
        <button type="button" onClick={copy}>
          Copy
        </button>
      </p>
    </div>
  );
}
