// Ink's runtime is imported by its modules, since its bundle hides the parts that load and save.
import { Container } from 'inkjs/engine/Container';
import type { INamedContent } from 'inkjs/engine/INamedContent';
import { JsonSerialisation } from 'inkjs/engine/JsonSerialisation';
import type { ListDefinition } from 'inkjs/engine/ListDefinition';
import type { InkObject } from 'inkjs/engine/Object';
import type { Pointer } from 'inkjs/engine/Pointer';
import { Story } from 'inkjs/engine/Story';
import { FloatValue } from 'inkjs/engine/Value';
import type { CompiledInk, InkMark } from 'portalspace';

/** A value as JSON holds it. */
export type Token =
  | string
  | number
  | boolean
  | { float?: string; list?: Record<string, number>; origins?: string[]; '^->'?: string };

// Ink's JSON cannot tell 2.0 from 2, which divide differently. Its reader has no option for a token of our own.
const readPlain = JsonSerialisation.JTokenToRuntimeObject.bind(JsonSerialisation);
JsonSerialisation.JTokenToRuntimeObject = (token: { float?: string } | null) =>
  typeof token?.float === 'string' ? new FloatValue(Number(token.float)) : readPlain(token);

export const readToken = (token: unknown): InkObject => JsonSerialisation.JTokenToRuntimeObject(token)!;

/** What the story or a knot holds by name. It reads each knot and stitch when the story first goes there. */
class Flows extends Map<string, INamedContent> {
  readonly #parent: Container;
  readonly #flows: CompiledInk['flows'];
  readonly #prefix: string;

  constructor(parent: Container, flows: CompiledInk['flows'], prefix = '') {
    super(parent.namedContent);
    this.#parent = parent;
    this.#flows = flows;
    this.#prefix = prefix;
  }

  override get(name: string): INamedContent | undefined {
    const path = this.#prefix + name;
    const json = !this.has(name) && this.#flows.get(path);
    if (json) {
      const flow = Object.assign(readToken(JSON.parse(json)) as Container, { name, parent: this.#parent });
      flow.namedContent = new Flows(flow, this.#flows, `${path}.`);
      this.set(name, flow);
    }
    return super.get(name);
  }
}

/** One version of one story, which all players share. */
export class Script {
  readonly file: string;
  /** Of its text. */
  readonly digest: string;
  /** By path. */
  readonly marks: ReadonlyMap<string, InkMark>;
  /** The paths that have marks, by knot. */
  readonly marked: ReadonlyMap<string, string[]>;
  readonly top: Container;
  readonly #lists: ListDefinition[];
  readonly #lines: string;

  constructor(file: string, digest: string, { top, flows, marks, lines }: CompiledInk) {
    const { root, listDefs } = JSON.parse(top) as { root: unknown; listDefs: object };
    this.file = file;
    this.digest = digest;
    this.top = readToken(root) as Container;
    this.top.namedContent = new Flows(this.top, flows);
    this.#lists = JsonSerialisation.JTokenToListDefinitions(listDefs).lists;
    this.#lines = lines;
    this.marks = new Map(Object.entries(JSON.parse(marks) as Record<string, InkMark>));
    this.marked = groupBy(this.marks.keys(), knotOf);
  }

  /** Ink's runtime for this story, before anything has run. */
  open(): Story {
    const story = new Story(this.top, this.#lists);
    story.allowExternalFunctionFallbacks = true;
    // The compiler has done this, and it would read every knot.
    story.ValidateExternalBindings = () => undefined;
    story.ResetState();
    return story;
  }

  /** Whether there is such a knot, or such a stitch or label in one. */
  has(path: string): boolean {
    let found: INamedContent | undefined = this.top;
    for (const name of path.split('.')) found = found instanceof Container ? found.namedContent.get(name) : undefined;
    return found !== undefined;
  }

  /** Such as `mayor.ink:12`. */
  lineOf({ container, index }: Pointer): string {
    const lines = (JSON.parse(this.#lines) as Record<string, (string | 0)[]>)[String(container?.path)];
    return lines?.slice(0, Math.max(index, 0) + 1).findLast((line) => line !== 0) || this.file;
  }
}

/** Empty for what stands before the first knot. */
export const knotOf = (path: string): string => path.split('.', 1)[0].replace(/^\d+$/, '');

export function groupBy(paths: Iterable<string>, keyOf: (path: string) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const key = keyOf(path);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(path);
  }
  return groups;
}

/** A path to a choice or a sequence goes by its position, and after an edit would mean another. */
export const isPositional = (path: string): boolean => /(?:^|\.)(?:\d+|[cg]-\d+|\?[^.]*)(?:\.|$)/.test(path);
