// What differs between a plain server and a node of a cluster.
import { setTimeout as delay } from 'node:timers/promises';
import type { Door } from '@portalspace/accounts';
import type { Parting } from '@portalspace/cluster';
import { createLocalSeating, type Seating, type Traffic } from '@portalspace/edge';
import { Game } from '@portalspace/runtime';
import type { ClusterNode } from '../forward/node.ts';
import type { Vitals } from '../monitor/vitals.ts';
import { describeWorld } from './description.ts';
import { explainingSpawn, gameOptionsOf, type GameParts } from './game.ts';
import { findOpenWorld } from './locate.ts';

/** What undoes a server's start, in the order of the start. */
export type Cleanups = (() => unknown)[];

export interface Hosting {
  /** With the worlds that this process runs. */
  game: Game;
  node?: ClusterNode;
  nodeName?: string;
  /** Resolves if the cluster needs this node to go. */
  parting?: Promise<Parting>;
  /** Opens what can be opened before the plugins are there. */
  start(): Promise<void>;
  seatingAt(door: Door): Seating;
  mayTick(): boolean;
  /** Call once the server ticks and listens. Resolves when every world has been opened, here or elsewhere. */
  serve?(meters: { vitals: Vitals; traffic: Traffic }): Promise<void>;
}

export type Host = (parts: GameParts, cleanups: Cleanups) => Promise<Hosting>;

/** The game's last commit waits for as long as the disk fails. After this the store reports what is unsaved. */
const LAST_COMMIT_WAIT_MS = 1000;

export async function hostAlone(parts: GameParts, cleanups: Cleanups): Promise<Hosting> {
  const { store, atlas, log } = parts;
  const game = new Game({ ...gameOptionsOf(parts), storage: await store.openGame([...atlas.worlds.keys()]) });
  cleanups.push(() => Promise.race([game.close(), delay(LAST_COMMIT_WAIT_MS)]));
  return {
    game,
    start: () => explainingSpawn(game.start(), atlas),
    seatingAt: () =>
      createLocalSeating({
        game,
        describeWorld: (world) => describeWorld(atlas, world),
        findWorld: (id) => findOpenWorld(game, id),
        log,
      }),
    mayTick: () => true,
  };
}
