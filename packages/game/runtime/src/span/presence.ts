import type { Term } from './term.ts';

/** Who is where in the whole cluster, by players' keys. What it says of other nodes is as old as their last commits. */
export class ClusterPresence {
  readonly #termOf: () => Term;

  constructor(termOf: () => Term) {
    this.#termOf = termOf;
  }

  get size(): number {
    return this.#termOf()
      .list()
      .reduce((sum, { players }) => sum + players, 0);
  }

  /** The world that they are in or last left. For a newcomer it is the first. */
  holderOf(key: string): string {
    const { saves } = this.#termOf();
    return saves.holderOf(saves.home.players.idOf(key));
  }

  /** The same, if they are online. */
  whereIs(key: string): string | undefined {
    return this.has(key) ? this.holderOf(key) : undefined;
  }

  has(key: string): boolean {
    const term = this.#termOf();
    const id = term.saves.home.players.idOf(key);
    return id !== undefined && (term.isPresent(id) ?? term.saves.isOnline(id));
  }

  keys(): string[] {
    const { saves, line } = this.#termOf();
    return line.registry.whereabouts
      .entries()
      .flatMap(([id]) => saves.home.players.byId(Number(id))?.key ?? [])
      .filter((key) => this.has(key));
  }
}
