// All that one node of a cluster needs of the database and of the other nodes. What must not be lost goes through the
// database, as the news of a commit. The nodes ask one another only what can be asked again.
import type { Where } from '@portalspace/sdk';
import type { LoadedWorld, Save, SavedValue } from '../saving/storage.ts';

/** What one commit writes under one world's id. Only the world's owner gives its age and its crowd. */
export type SharedSave = Pick<Save, 'players' | 'values'> & Partial<Pick<Save, 'ageSeconds' | 'crowd'>>;

export interface SharedCommit {
  /** By world, which this node need not run. No row is in it twice. */
  worlds: Map<string, SharedSave>;
  /** JSON for the other nodes, which goes into the feed in the same transaction. */
  news: string | undefined;
}

/** A game's saves, which several nodes write. While the database is away, each promise waits for it. */
export interface SharedStorage {
  /** The world under which the players' ids and values are saved, and the game's own values. */
  readonly home: string;
  /** The name of the player with this key, unless their account is gone. */
  nameOf(key: string): string | undefined;
  /** As of one moment after the call. */
  load(world: string): Promise<LoadedWorld>;
  /** Every plugin's values for one player, as of the call or later. */
  fetchPlayer(playerId: number): Promise<SavedValue[]>;
  /** The same, while the caller's thread waits. */
  readPlayer(playerId: number): SavedValue[];
  /** Writes all of it once, or none. Resolves with `false`, or never, if this node has been fenced out. */
  commit(commit: SharedCommit): Promise<boolean>;
  /** Hears the news of the other nodes' commits, each once and in the order of the commits. Returns a function that stops it. */
  follow(listener: (news: string) => void): () => void;
  /** Resolves once the listener has heard all that was committed before the call. */
  catchUp(): Promise<void>;
  /** Resolves with `true` only if no commit of that node can ever succeed again. */
  isGone(node: string): Promise<boolean>;
}

/** By name: what a node may ask of another, and the answer. */
export interface Questions {
  /** Of home: the id of a template's next instance, and its place among all. Any other node answers with nothing. */
  name(question: { template: string }): { id: string; number: number } | undefined;
  open(question: { template: string }): string;
  close(question: { id: string }): boolean;
  /** Whether a world will have a traveller. If so, it keeps their place for a while. */
  admit(question: { ticket: string; key: string; to: string; at: Where | undefined }): Admittance;
  /** Of the node that a player is on: to take them to a world. */
  send(question: { key: string; to: string }): void;
  /** Of the keeper of the game's values: to pass them on. */
  borrow(question: { node: string }): void;
  /** Of the same: to commit what it has changed of them. */
  save(question: object): void;
}

export type Admittance =
  | { code: 'admitted' | 'unreachable' | 'elsewhere' }
  | { code: 'refused' | 'failed'; message: string };

export type Question = {
  [Name in keyof Questions]: { name: Name; body: Parameters<Questions[Name]>[0] };
}[keyof Questions];

/** The other nodes, as this one last knew them. */
export interface Peers {
  /** Names this node until it is fenced out, and is never used again. */
  readonly self: string;
  /** The node that has the lease of a world that is no instance. */
  ownerOf(world: string): string | undefined;
  /** Whether the node seems to be alive. */
  has(node: string): boolean;
  /** The node on which a new instance should open. */
  choose(): string;
  /** It is answered at most once. Rejects if no answer comes in time, or with the error that the answer threw. */
  ask(node: string, question: Question, waitMs: number): Promise<unknown>;
  /** Returns a function that stops answering. */
  answer(handler: (question: Question) => unknown): () => void;
  /** Resolves in a later turn of the event loop. */
  wait(ms: number): Promise<void>;
}
