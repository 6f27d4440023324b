import type { Member } from '../roster.ts';
import type { GameSaves } from '../saving/game-saves.ts';
import type { GameWorld } from './types.ts';

/** Everyone who is in any of a game's worlds that run here. It reads as one world's `Roster` does. */
export class Presence {
  readonly #worlds: ReadonlyMap<string, GameWorld>;
  readonly #savesOf: () => GameSaves;

  constructor(worlds: ReadonlyMap<string, GameWorld>, savesOf: () => GameSaves) {
    this.#worlds = worlds;
    this.#savesOf = savesOf;
  }

  get size(): number {
    return [...this.#worlds.values()].reduce((sum, { runtime }) => sum + runtime.roster.size, 0);
  }

  worldOf(key: string): GameWorld | undefined {
    const saves = this.#savesOf();
    const world = this.#worlds.get(saves.holderOf(saves.home.players.idOf(key)));
    return world?.runtime.roster.has(key) ? world : undefined;
  }

  has(key: string): boolean {
    return this.worldOf(key) !== undefined;
  }

  *keys(): Generator<string> {
    for (const { runtime } of this.#worlds.values()) yield* runtime.roster.keys();
  }

  byKey(key: string): Member | undefined {
    return this.worldOf(key)?.runtime.roster.byKey(key);
  }

  byId(id: number): Member | undefined {
    return this.#worlds.get(this.#savesOf().holderOf(id))?.runtime.roster.byId(id);
  }

  tell(key: string, text: string): void {
    this.worldOf(key)?.runtime.roster.tell(key, text);
  }

  dismiss(key: string, code: string, message: string): void {
    this.worldOf(key)?.runtime.roster.dismiss(key, code, message);
  }
}
