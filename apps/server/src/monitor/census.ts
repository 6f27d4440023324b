import type { Game, GameWorld, Runtime } from '@portalspace/runtime';

type PluginStatus = Runtime['plugins']['status'][number];

export interface WorldStatus {
  id: string;
  players: number;
  entities: number;
}

/** Counts over all the worlds and instances of a game. */
export class Census {
  /** Whether the game can have more than one world open. */
  readonly hasMany: boolean;
  readonly #game: Game;
  /** By plugin: the time of its copies in instances that have closed, so that its total never falls. */
  readonly #retiredSeconds = new Map<string, number>();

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

  /** What `/api/status` answers. The tick is the first world's. */
  get status(): Runtime['status'] & { worlds?: WorldStatus[] } {
    const { worlds } = this;
    const sum = (key: 'players' | 'entities'): number => worlds.reduce((total, world) => total + world[key], 0);
    const { tick } = this.#game.first.runtime.sim;
    return { tick, players: sum('players'), entities: sum('entities'), ...(this.hasMany && { worlds }) };
  }

  /** One for each plugin. It counts as running only if every copy does, and its times are those of all together. */
  get plugins(): PluginStatus[] {
    const byName = new Map<string, PluginStatus>();
    for (const { id, runtime } of this.#game.all()) {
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
          totalSeconds: copy.totalSeconds + (known?.totalSeconds ?? this.#retiredSeconds.get(copy.name) ?? 0),
        });
      }
    }
    return [...byName.values()];
  }

  /** Call as a world closes. */
  retire({ runtime }: GameWorld): void {
    for (const { name, totalSeconds } of runtime.plugins.status)
      this.#retiredSeconds.set(name, totalSeconds + (this.#retiredSeconds.get(name) ?? 0));
  }
}
