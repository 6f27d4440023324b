import type { Tables } from '@portalspace/store';

const idOf = (world: string, accountId: string): string => `${world} ${accountId}`;

/** Who has come into one world, and by which invite. */
export class Admissions {
  readonly #table: Tables['admissions'];
  readonly #world: string;
  readonly #allWorlds: Set<string>;

  constructor(table: Tables['admissions'], world: string) {
    this.#table = table;
    this.#world = world;
    this.#allWorlds = new Set(table.all().map((row) => row.world)).add(world);
  }

  has(accountId: string): boolean {
    return this.#table.get(idOf(this.#world, accountId)) !== undefined;
  }

  /** The code that they came in by, which is empty if it was not recorded. Absent if the door was open. */
  inviteOf(accountId: string): string | undefined {
    return this.#table.get(idOf(this.#world, accountId))?.invite ?? undefined;
  }

  add(accountId: string, invite: string | undefined): void {
    this.#table.put({ id: idOf(this.#world, accountId), world: this.#world, accountId, invite: invite ?? null });
  }

  /** In every world. */
  forget(accountId: string): void {
    for (const world of this.#allWorlds) this.#table.delete(idOf(world, accountId));
  }
}
