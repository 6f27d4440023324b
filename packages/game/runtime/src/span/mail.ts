import type { Letter } from '@portalspace/plugin-api';
import type { OpenWorld } from '../game/open-world.ts';
import { Backlog, lengthOf } from './backlog.ts';
import type { Line } from './line.ts';
import type { News } from './news.ts';
import type { SharedSaves } from './shared-saves.ts';

/** In characters of JSON, for one commit. Only a database that stays away gets ordinary events this far. */
export const UNSENT_LENGTH_MAX = 32 * 1024 * 1024;
/** For one lasting world. Every node holds these in memory until that world has an owner. */
export const WAITING_MAX = { count: 100_000, length: 2 * UNSENT_LENGTH_MAX };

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
  #unsentBacklog = new Backlog();
  /** The worlds whose events are being dropped, which the log has been told. */
  readonly #full = new Set<string>();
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
      else if (this.#mayWait(letter, id)) away.push(id);
    }
    const lasting = away.filter((id) => this.#saves.lasting.includes(id));
    const instances = away.filter((id) => !lasting.includes(id));
    if (away.length === 0 || !this.#hasRoom(letter, lasting.length + Math.min(1, instances.length))) return;
    for (const id of lasting) {
      if (!this.#unsent.get(id)?.push(letter)) this.#unsent.set(id, [letter]);
      this.#unsentBacklog.add(id, [letter]);
    }
    if (instances.length > 0) this.#line.news.letters.push({ letter, ids: instances });
    void this.#saves.commit();
  }

  /** A lasting world has become ready, and gets all that waited for it. */
  catchUp({ id, runtime }: OpenWorld): void {
    this.#unpack();
    const unsent = this.#unsent.get(id) ?? [];
    for (const letter of unsent) runtime.plugins.deliver(letter);
    this.#unsentBacklog.add(id, unsent, -1);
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
    this.#unsentBacklog = new Backlog();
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
    const due = parcels.entries().filter(([, { to }]) => this.#listener(to));
    for (const [key, { to, letters }] of due.toSorted(([, a], [, b]) => a.number - b.number)) {
      const world = this.#listener(to)!;
      parcels.set(key, undefined);
      for (const letter of letters) world.runtime.plugins.deliver(letter);
      reached.add(world);
    }
    return reached;
  }

  /** Nothing waits for an instance, so there is always room for one. */
  #mayWait(letter: Letter, world: string): boolean {
    const [saved, unsent] = [this.#line.registry.backlog.of(world), this.#unsentBacklog.of(world)];
    const [count, length] = [saved.count + unsent.count, saved.length + unsent.length];
    if (count < WAITING_MAX.count / 2 && length < WAITING_MAX.length / 2) this.#full.delete(world);
    if (count < WAITING_MAX.count && length + lengthOf(letter) <= WAITING_MAX.length) return true;
    if (!this.#full.has(world))
      this.#line.log.error(
        { plugin: letter.plugin, world },
        `${count} events of ${length} bytes are waiting for the world ${world}, and no more fit. ` +
          `The rest are dropped until a node has opened it and taken those, starting with ${letter.event} of ${letter.plugin}.`,
      );
    this.#full.add(world);
    return false;
  }

  #hasRoom(letter: Letter, copies: number): boolean {
    const { plugin, event } = letter;
    const before = this.#unsentLength;
    this.#unsentLength += copies * lengthOf(letter);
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
