import { GameSaves } from './game-saves.ts';
import { Shelf } from './shelf.ts';
import type { GameStorage } from './storage.ts';

/** The saves of a game whose worlds all run here, so that nothing else writes them. */
export class SoleSaves extends GameSaves {
  /** It is the home world's own, too. */
  readonly home: Shelf;
  readonly keepsValues = true;
  readonly #storage: GameStorage;
  readonly #instances = new Map<number, string>();

  constructor(storage: GameStorage, lasting: readonly string[]) {
    super(storage, lasting);
    this.#storage = storage;
    for (const id of new Set([storage.home, ...lasting])) {
      const world = storage.worlds.get(id)!;
      this.shelves.set(id, new Shelf(world.load(), world, (playerId) => this.isHere(playerId)));
    }
    this.home = this.shelves.get(storage.home)!;
  }

  async withValues<Result>(_purpose: 'read' | 'write', work: () => Result): Promise<Result> {
    return work();
  }

  askForQuiet(): boolean {
    return true;
  }

  isOnline(playerId: number): boolean {
    return this.isHere(playerId);
  }

  override detach(instance: string): void {
    super.detach(instance);
    for (const [playerId, world] of this.#instances) if (world === instance) this.#instances.delete(playerId);
  }

  protected instanceOf(playerId: number): string | undefined {
    return this.#instances.get(playerId);
  }

  protected noteHolder(playerId: number, world: string | undefined): void {
    if (world === undefined || this.lasting.includes(world)) this.#instances.delete(playerId);
    else this.#instances.set(playerId, world);
  }

  protected async write(onGather: () => void): Promise<void> {
    onGather();
    const due = [...this.shelves].filter(([, shelf]) => shelf === this.home || shelf.isActive || shelf.hasAged);
    await Promise.all(
      due.map(async ([id, shelf]) => {
        const changes = shelf.takeChanges();
        await this.#storage.worlds.get(id)?.commit(changes);
      }),
    );
  }
}
