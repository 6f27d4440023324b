import type { Letter } from '@portalspace/plugin-api';
import type { Outcome, RunningWorld, Where } from '@portalspace/sdk';
import type { Member } from '../roster.ts';
import type { GameSaves } from '../saving/game-saves.ts';
import type { Journeys } from './journeys.ts';
import type { OpenWorld } from './open-world.ts';
import type { Worlds } from './worlds.ts';

/** What runs here. */
export interface Here {
  worlds: Worlds;
  journeys: Journeys;
}

export interface Trip {
  from: OpenWorld;
  to: string;
  at: Where | undefined;
}

/** How a `Game` reaches all of its worlds, which in a cluster need not run here. */
export interface Reach {
  readonly saves: GameSaves;
  /** Opens the worlds that run here from the start. */
  start(): Promise<void>;
  /** Call before each tick. */
  update(): void;
  has(id: string): boolean;
  /** The same, having asked for the latest news. */
  learn(id: string): Promise<boolean>;
  ids(): string[];
  list(): RunningWorld[];
  /** Opens an instance here. `onAdd` is called once it is among the worlds, before its plugins start. */
  openHere(template: string, onAdd: () => void): Promise<OpenWorld>;
  /** Opens one on another node, if that is the better place. */
  openElsewhere(template: string): Promise<string | undefined> | undefined;
  /** For an instance that does not run here. Resolves with whether it was open. */
  closeElsewhere(id: string): Promise<boolean>;
  travel(member: Member, trip: Trip, isOff: () => boolean): Promise<Outcome>;
  deliver(letter: Letter, ids: readonly string[]): void;
}

export const describeRunning = ({ id, listedId, isInstance, runtime }: OpenWorld): RunningWorld => ({
  id,
  template: isInstance ? listedId : undefined,
  players: runtime.roster.size,
});

/** For a game whose worlds all run here. */
export function createSoleReach(saves: GameSaves, { worlds, journeys }: Here): Reach {
  const { running } = worlds;
  /** By template. */
  const opened = new Map<string, number>();
  return {
    saves,
    async start() {
      for (const id of saves.lasting) await worlds.open(id, id);
    },
    update() {},
    has: (id) => running.has(id),
    learn: () => Promise.resolve(false),
    ids: () => [...running.keys()],
    list: () => [...running.values()].filter(({ closing }) => !closing).map(describeRunning),
    openHere(template, onAdd) {
      opened.set(template, (opened.get(template) ?? 0) + 1);
      return worlds.open(template, `${template}#${opened.get(template)}`, onAdd);
    },
    openElsewhere: () => undefined,
    closeElsewhere: () => Promise.resolve(false),
    travel: (member, { from, to, at }, isOff) => journeys.cross(member, { from, to: running.get(to)!, at }, isOff),
    deliver(letter, ids) {
      for (const id of ids) running.get(id)?.runtime.plugins.deliver(letter);
    },
  };
}
