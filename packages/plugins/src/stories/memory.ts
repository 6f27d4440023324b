// What a story remembers of a player between conversations. It holds no place in the text, so no edit can strand it.
import type { Story } from 'inkjs/full';

/** The parts of Ink's own state that are kept, under Ink's names. */
interface Kept {
  variablesState: Record<string, unknown>;
  visitCounts: Record<string, number>;
  turnIndices: Record<string, number>;
  turnIdx: number;
  storySeed: number;
  previousRandom: number;
}

/** What is stored for each player and story. Saved worlds depend on this. */
export interface Memory {
  version: 1;
  /** Of the story's text. */
  digest: string;
  ink: Kept;
}

/** A path to a choice or a sequence goes by its position, and after an edit would mean another. */
const BY_POSITION = /(?:^|\.)(?:\d+|[cg]-\d+)(?:\.|$)/;

export function memorise(state: string, digest: string): Memory {
  const { variablesState, visitCounts, turnIndices, turnIdx, storySeed, previousRandom } = JSON.parse(state) as Kept;
  return { version: 1, digest, ink: { variablesState, visitCounts, turnIndices, turnIdx, storySeed, previousRandom } };
}

/** A saved variable as it fits the edited story, or nothing if it no longer does. Call while the story has its defaults. */
function refit(story: Story, name: string, saved: unknown): unknown {
  const usual: unknown = story.variablesState.$(name);
  if (typeof saved !== 'object') return typeof saved === typeof usual ? saved : undefined;
  const { list } = saved as { list?: Record<string, number> };
  if (!list || !(usual instanceof Map)) return undefined;
  const items = Object.keys(list).flatMap((item) => {
    const [value] = story.listDefinitions?.FindSingleItemListWithName(item)?.value?.values() ?? [];
    return value === undefined ? [] : [[item, value]];
  });
  return { list: Object.fromEntries(items) as object };
}

/** Ink's state for a new conversation. `fresh` is that of the story before anything has run, which it must be in. */
export function recall(story: Story, fresh: string, digest: string, { digest: savedDigest, ink }: Memory): string {
  const state = { ...(JSON.parse(fresh) as object), ...ink };
  if (savedDigest === digest) return JSON.stringify(state);
  const named = (counts: Record<string, number>): object =>
    Object.fromEntries(Object.entries(counts).filter(([path]) => !BY_POSITION.test(path)));
  const variables = Object.entries(ink.variablesState).map(([name, saved]) => [name, refit(story, name, saved)]);
  return JSON.stringify({
    ...state,
    variablesState: Object.fromEntries(variables) as object,
    visitCounts: named(ink.visitCounts),
    turnIndices: named(ink.turnIndices),
  });
}
