import type { Letter } from '@portalspace/plugin-api';
import type { OpenWorld } from '../game/open-world.ts';
import type { Line } from './line.ts';
import type { News } from './news.ts';
import type { SharedSaves } from './shared-saves.ts';

/** In characters of JSON, for one commit. Only a database that stays away gets ordinary events this far. */
export const UNSENT_LENGTH_MAX = 32 * 1024 * 1024;
const LETTER_OVERHEAD = 100;

/**
 * Carries events to the worlds of other nodes in the sender's next commit, so they arrive in order, once, and only if
 * all that was written before them is saved. Those for a lasting world wait in the registry until its owner has taken them.
 */
export class Mail {
  readonly #line: Line;
  readonly #saves: SharedSaves;
  readonly #running: ReadonlyMap<string, OpenWorld>;
  /** By lasting world. */
  readonly #unsent = new Map<string, Letter[]>();
  #unsentLength = 0;
  #lastNumber = 0;

  constructor(line: Line, saves: SharedSaves, running: ReadonlyMap<string, OpenWorld>) {
    this.#line = line;
    this.#saves = saves;
    this.#running = running;
  }

  send(letter: Letter, ids: readonly string[]): void {
    const away: string[] = [];
    for (const id of ids) {
      const world = this.#listener(id);
      if (world) world.runtime.plugins.deliver(letter);
      else away.push(id);
    }
    const lasting = away.filter((id) => this.#saves.lasting.includes(id));
    const instances = away.filter((id) => !lasting.includes(id));
    if (away.length === 0 || !this.#hasRoom(letter, lasting.length + Math.min(1, instances.length))) return;
    for (const id of lasting) if (!this.#unsent.get(id)?.push(letter)) this.#unsent.set(id, [letter]);
    if (instances.length > 0) this.#line.news.letters.push({ letter, ids: instances });
    void this.#saves.commit();
  }

  /** A lasting world has become ready, and gets all that waited for it. */
  catchUp({ id, runtime }: OpenWorld): void {
    this.#unpack();
    for (const letter of this.#unsent.get(id) ?? []) runtime.plugins.deliver(letter);
    this.#unsent.delete(id);
    runtime.sync();
  }

  /** Call while gathering a commit. */
  gather(): void {
    const { registry, self } = this.#line;
    for (const [, { number }] of registry.parcels.entries()) this.#lastNumber = Math.max(this.#lastNumber, number);
    for (const [to, letters] of this.#unsent) {
      const number = ++this.#lastNumber;
      registry.parcels.set(`${self}/${number}`, { to, number, letters });
    }
    this.#unsent.clear();
    this.#unsentLength = 0;
  }

  /** The handlers have run when this returns, so a traveller who follows finds that they have. */
  hear({ letters }: News): void {
    const reached = this.#unpack();
    for (const { letter, ids } of letters)
      for (const world of ids.flatMap((id) => this.#listener(id) ?? [])) {
        world.runtime.plugins.deliver(letter);
        reached.add(world);
      }
    for (const { runtime } of reached) runtime.sync();
  }

  #listener(id: string): OpenWorld | undefined {
    const world = this.#running.get(id);
    return world?.isReady && !world.hasEnded ? world : undefined;
  }

  /** A parcel is deleted in the commit that has what its handlers wrote. */
  #unpack(): Set<OpenWorld> {
    const { parcels } = this.#line.registry;
    const reached = new Set<OpenWorld>();
    for (const [key, { to, letters }] of parcels.entries().toSorted(([, a], [, b]) => a.number - b.number)) {
      const world = this.#listener(to);
      if (!world) continue;
      parcels.set(key, undefined);
      for (const letter of letters) world.runtime.plugins.deliver(letter);
      reached.add(world);
    }
    return reached;
  }

  #hasRoom({ plugin, event, json }: Letter, copies: number): boolean {
    const before = this.#unsentLength;
    this.#unsentLength += copies * (LETTER_OVERHEAD + (json?.length ?? 0));
    if (this.#unsentLength <= UNSENT_LENGTH_MAX) return true;
    if (before <= UNSENT_LENGTH_MAX)
      this.#line.log.error(
        { plugin },
        `Over ${UNSENT_LENGTH_MAX} bytes of events are waiting to be saved for the worlds of other nodes. ` +
          `The rest are dropped until those are, starting with ${event} of ${plugin}.`,
      );
    return false;
  }
}
