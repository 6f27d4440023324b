// What a story remembers of a player. Saved worlds depend on these shapes.
import type { InkMark } from 'portalspace';
import type { InkValue } from './api.ts';
import type { Token } from './script.ts';

/** The parts of Ink's own state that outlast a conversation, under Ink's names. */
export interface InkState {
  /** Those that differ from their defaults. */
  variablesState: Record<string, Token>;
  visitCounts: Record<string, number>;
  turnIndices: Record<string, number>;
  turnIdx: number;
  storySeed: number;
  previousRandom: number;
}

/** One level of Ink's call stack. Each but the last has called a tunnel, `at` that path. */
export interface CallFrame {
  at?: string;
  temporaries: Record<string, Token>;
}

export interface OfferedChoice {
  /** Its position when it was offered. */
  id: string;
  text: string;
  /** Where it leads, and where the story was when it offered it. */
  path: string;
  from: string;
  stack: CallFrame[];
}

/** A call of one of the game's functions, with its result. */
export type FunctionCall = [name: string, args: InkValue[], result: InkValue | null];

/** Where a conversation has stopped: what was said last, and the choices. An ending has none. */
export interface Bookmark {
  text: string;
  offers: OfferedChoice[];
  /** The once-only choices that have changed nothing so far. They are given back if the conversation cannot go on. */
  taken: string[];
  /** If the last turn only looked at the game: what it saw, and the memory before it, for when the game has moved on. */
  undo?: { saw: FunctionCall[]; before: Memory };
  /** The story has been edited since. */
  isOld?: true;
  /** The link dropped while it was shown, so it may be that the player has not read it. */
  isUnread?: true;
}

export interface Memory {
  version: 2;
  /** Of the story's text. */
  digest: string;
  ink: InkState;
  /** For each path here that goes by position. */
  marks?: Record<string, InkMark>;
  /** For each knot of those, what else was in it. */
  others?: Record<string, string>;
  /** The declared type of each variable that holds another. */
  declared?: Record<string, string>;
  /** By the knot where the conversation began, which is empty for the top. */
  places?: Record<string, Bookmark>;
}

/** It has no marks and no places. */
export interface MemoryV1 extends Pick<Memory, 'digest' | 'ink'> {
  version: 1;
}

/** All the marks of one version of a story. They stand in for those that a `MemoryV1` lacks. */
export interface Baseline {
  digest: string;
  marks: Record<string, InkMark>;
}

const unlessEmpty = <Value>(record: Record<string, Value>): Record<string, Value> | undefined =>
  Object.keys(record).length > 0 ? record : undefined;

/** Takes `place` for the conversation that began at `knot`, or without one ends that conversation. */
export function withPlace(memory: Memory, knot: string, place: Bookmark | undefined): Memory {
  const { [knot]: _, ...others } = memory.places ?? {};
  return { ...memory, places: unlessEmpty(place ? { ...others, [knot]: place } : others) };
}

/** Ends a conversation that cannot go on, so that it can be had again from its start. */
export function abandon(memory: Memory, knot: string): Memory {
  const visitCounts = { ...memory.ink.visitCounts };
  for (const path of memory.places![knot].taken) delete visitCounts[path];
  return withPlace({ ...memory, ink: { ...memory.ink, visitCounts } }, knot, undefined);
}

export function placeIn({ places = {} }: Memory, knot: string): Bookmark | undefined {
  return Object.hasOwn(places, knot) ? places[knot] : undefined;
}
