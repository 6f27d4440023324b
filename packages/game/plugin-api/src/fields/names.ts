import { nearest } from '@portalspace/common';
import { check, type Owner } from '@portalspace/plugin-host';
import { z } from 'zod';

/** Something that a field can name. */
export interface Named {
  name: string;
  /** What people see it called. */
  label?: string;
  /** It is taken when it is spelt exactly, but never offered. */
  isPrivate?: boolean;
  /** Why it exists and still cannot be chosen. */
  obstacle?: string;
}

/** The name that a text stands for, or why it stands for none. */
export type Reading = { name: string } | { fault: string };

const LISTED_MAX = 8;
const declarationSchema = z.object({ kind: z.string(), name: z.string(), label: z.string().optional() });

/** Only letters and digits count, so that `Knights Blade` finds `knights-blade`. A name that has none counts whole. */
function fold(text: string): string {
  const lower = text.normalize('NFKD').toLowerCase().trim();
  return lower.replace(/[^\p{L}\p{N}]/gu, '') || lower;
}

/** What an English plural may be the plural of. */
const singularsOf = (word: string): string[] => [
  word.replace(/s$/, ''),
  word.replace(/es$/, ''),
  word.replace(/ies$/, 'y'),
  word.replace(/ves$/, 'f'),
  word.replace(/ves$/, 'fe'),
];

const offered = (all: readonly Named[]): Named[] => all.filter(({ isPrivate, obstacle }) => !isPrivate && !obstacle);

function listed(all: readonly Named[]): string {
  const names = all.slice(0, LISTED_MAX).map(({ name }) => name);
  return names.join(', ') + (all.length > LISTED_MAX ? ` and ${all.length - LISTED_MAX} more` : '');
}

/** The closest way of matching that finds any: the exact name, the name or the label loosely, and then their plurals. */
export function match(text: string, all: readonly Named[]): Named[] {
  const exact = all.find(({ name }) => name === text.trim());
  if (exact) return [exact];
  const open = all.filter(({ isPrivate }) => !isPrivate);
  const wanted = fold(text);
  for (const words of [[wanted], singularsOf(wanted)]) {
    for (const part of ['name', 'label'] as const) {
      const found = open.filter((named) => named[part] && words.includes(fold(named[part])));
      if (found.length > 0) return found;
    }
  }
  return [];
}

/** Those that start with the text, and then those that hold it. If there are none, the one that it misspells. */
export function suggest(text: string, all: readonly Named[]): Named[] {
  const wanted = fold(text);
  const choices = offered(all).map((named) => ({ named, words: [named.label ?? named.name, named.name].map(fold) }));
  const starting = choices.filter(({ words }) => words.some((word) => word.startsWith(wanted)));
  const holding = choices.filter(({ words }) => words.some((word) => word.includes(wanted)));
  if (holding.length > 0) return Array.from(new Set([...starting, ...holding]), ({ named }) => named);
  const meant = nearest(
    wanted,
    choices.flatMap(({ words }) => words),
  );
  return choices.filter(({ words }) => words.some((word) => word === meant)).map(({ named }) => named);
}

/** `kind` is such as `item`. */
export function read(kind: string, text: string, all: readonly Named[]): Reading {
  const found = match(text, all);
  const quoted = JSON.stringify(text.trim());
  if (found.length > 1) return { fault: `${quoted} could be any of ${listed(found)}` };
  if (found.length === 1) return found[0].obstacle ? { fault: found[0].obstacle } : { name: found[0].name };
  const [near, choices] = [suggest(text, all), offered(all)];
  const rest = choices.length > 0 ? `There are ${listed(choices)}` : 'There are none yet';
  return { fault: `there is no ${kind} ${quoted}. ${near.length > 0 ? `The nearest: ${listed(near)}` : rest}` };
}

/** What exists, by kind: the items, the stories, and whatever else a plugin lets fields name. */
export class Names {
  /** A name may be declared several times, and the latest counts. */
  readonly #declared = new Map<string, Map<string, Set<Named>>>();
  readonly #sources = new Map<string, () => Named[]>();

  add(owner: Owner, kind: string, named: Named): () => void {
    check(declarationSchema, { kind, ...named }, 'names.add');
    const ofKind = this.#declared.get(kind) ?? new Map<string, Set<Named>>();
    const declarations = ofKind.get(named.name) ?? new Set();
    const remove = owner.own(() => {
      declarations.delete(named);
      if (declarations.size === 0) ofKind.delete(named.name);
    });
    this.#declared.set(kind, ofKind.set(named.name, declarations.add(named)));
    return remove;
  }

  /** For a kind that the host keeps a list of anyway. */
  provide(kind: string, source: () => Named[]): void {
    this.#sources.set(kind, source);
  }

  list(kind: string): Named[] {
    const declared = Array.from(this.#declared.get(kind)?.values() ?? [], (all) => [...all].at(-1)!);
    return [...(this.#sources.get(kind)?.() ?? []), ...declared];
  }
}
