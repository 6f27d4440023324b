import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { decodeText, Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { type Document, isAlias, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';

/** A line up to its value. Text copied from a web page may have no-break spaces there. */
const LAYOUT = /^[ \u00a0]*([\w-]+:[ \u00a0]*)?/gm;

function readSource(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    const problem = error instanceof SyntaxError ? `cannot be read: ${error.message}.` : describeFileError(error);
    throw new Refusal(`${path} ${problem}`);
  }
}

/** The settings file as YAML nodes, each of which knows its line. */
export class SettingsDocument {
  readonly path: string;
  readonly yaml: Document;
  readonly #name: string;
  readonly #lines = new LineCounter();

  /** A file that is not on the disk yet is given as its text, with a name for messages. */
  constructor(path: string, given?: { text: string; name: string }) {
    this.path = resolve(path);
    this.#name = given?.name ?? this.path;
    const source = (given?.text ?? readSource(this.path))
      .replace(/\r\n?/g, '\n')
      .replace(LAYOUT, (part) => part.replaceAll('\u00a0', ' '));
    const options = { lineCounter: this.#lines, prettyErrors: false, logLevel: 'error' } as const;
    this.yaml = parseDocument(source, options);
    // An unknown tag is only a warning to the parser, and would silently empty a code such as `!secret`.
    const [error] = [...this.yaml.errors, ...this.yaml.warnings];
    if (error) throw new Refusal(`${this.#lineAt(error.pos[0])}, is not valid YAML: ${error.message}.`);
  }

  /** The file and the line, for a message. */
  lineOf(node: unknown): string {
    return this.#lineAt(isNode(node) ? node.range![0] : 0);
  }

  /** Follows an alias. */
  nodeOf(node: unknown): unknown {
    return isAlias(node) ? node.resolve(this.yaml) : node;
  }

  /** A value as it was typed, so that the invite `007` does not become the number 7. A map stays a node. */
  textOf(given: unknown): unknown {
    const node = this.nodeOf(given);
    if (isScalar(node)) return node.value === null ? undefined : node.source?.trim() || undefined;
    if (isSeq(node)) return node.items.map((item) => (isScalar(item) ? item.source : item));
    return node ?? undefined;
  }

  /** A path in the file is relative to the file. */
  resolvePath(typed: string): string {
    return resolve(
      dirname(this.path),
      typed.replace(/^~(?=$|[/\\])/, () => homedir()),
    );
  }

  #lineAt(offset: number): string {
    return `${this.#name}, line ${this.#lines.linePos(offset).line}`;
  }
}
