import type { Game, GameWorld, Runtime } from '@portalspace/runtime';

type PluginStatus = Runtime['plugins']['status'][number];

export interface WorldStatus {
  id: string;
  players: number;
  entities: number;
}

/** Counts over all the worlds and instances that this node runs. */
export class Census {
  /** Whether the game can have more than one world open. */
  readonly hasMany: boolean;
  readonly #game: Game;
  /** By plugin. It includes what was counted in instances that have closed since, so that it never falls. */
  readonly #totalSeconds = new Map<string, number>();
  readonly #countedSeconds = new WeakMap<GameWorld, Map<string, number>>();

  constructor(game: Game, hasMany: boolean) {
    this.#game = game;
    this.hasMany = hasMany;
  }

  get worlds(): WorldStatus[] {
    return Array.from(this.#game.all(), ({ id, runtime: { status } }) => ({
      id,
      players: status.players,
      entities: status.entities,
    }));
  }

  /** In the worlds that this node runs. */
  get totals(): Omit<WorldStatus, 'id'> {
    const { worlds } = this;
    const sum = (key: 'players' | 'entities'): number => worlds.reduce((total, world) => total + world[key], 0);
    return { players: sum('players'), entities: sum('entities') };
  }

  /** The first world's, if this node runs it. */
  get firstTick(): number | undefined {
    return this.#game.get(this.#game.firstId)?.runtime.sim.tick;
  }

  /** One for each plugin. It counts as running only if every copy does, and its times are those of all together. */
  get plugins(): PluginStatus[] {
    const byName = new Map<string, PluginStatus>();
    for (const world of this.#game.all()) {
      const { id, runtime } = world;
      for (const copy of runtime.plugins.status) {
        const known = byName.get(copy.name);
        const problem = this.hasMany && copy.problem !== undefined ? `In ${id}: ${copy.problem}` : copy.problem;
        byName.set(copy.name, {
          ...copy,
          running: copy.running && (known?.running ?? true),
          awaitsRestart: copy.awaitsRestart || (known?.awaitsRestart ?? false),
          problem: known?.problem ?? problem,
          restarts: copy.restarts + (known?.restarts ?? 0),
          tickMs: copy.tickMs + (known?.tickMs ?? 0),
          totalSeconds: this.#count(world, copy),
        });
      }
    }
    return [...byName.values()];
  }

  #count(world: GameWorld, { name, totalSeconds }: PluginStatus): number {
    const counted = this.#countedSeconds.get(world) ?? new Map<string, number>();
    const total = (this.#totalSeconds.get(name) ?? 0) + Math.max(0, totalSeconds - (counted.get(name) ?? 0));
    this.#countedSeconds.set(world, counted.set(name, totalSeconds));
    this.#totalSeconds.set(name, total);
    return total;
  }
}
