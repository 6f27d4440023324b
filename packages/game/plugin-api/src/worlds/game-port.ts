import type { KnownPlayer, Outcome, RunningWorld, Values, Where } from '@portalspace/sdk';

/** An event on its way from one copy of a plugin to others. */
export interface Letter {
  plugin: string;
  event: string;
  /** Absent for an event that is `undefined`. */
  json: string | undefined;
  from: string;
  /** Absent for every other world. */
  to: string | undefined;
}

/** What one world's plugins can ask of the game's other worlds. */
export interface GamePort {
  readonly templates: readonly string[];
  list(): RunningWorld[];
  open(template: string): Promise<{ id: string }>;
  close(id: string): Promise<boolean>;
  /** Takes a player of this world to another. It never rejects. */
  travel(playerId: number, to: string, at: Where | undefined): Promise<Outcome>;
  send(letter: Letter): void;
  /** Has this world run the next tick even if nobody is in it. */
  wake(): void;
}

/** What belongs to the whole game, as one world sees it. */
export interface GameRecords {
  /** A plugin's values for the whole game. */
  valuesOf(plugin: string): Values;
  /** Whether those may be changed here and now. In a cluster, one node keeps them at a time. */
  keepsValues(): boolean;
  /** Runs `work` once those values are up to date, and to `write`, once they are kept here. Calls run in their order. */
  withValues<Result>(purpose: 'read' | 'write', work: () => Result): Promise<Result>;
  /** What a plugin's values take: with 0 this world's own, with an id that player's, or those for the whole game. */
  bytesOf(plugin: string, whose: number | 'game'): number;
  players(): KnownPlayer[];
  player(id: number): KnownPlayer | undefined;
  /** Whether this world may change the player's values. */
  holds(playerId: number): boolean;
}
