import type { RunningWorld } from '@portalspace/sdk';
import type { OpenWorld } from '../game/open-world.ts';
import { describeRunning, type Here } from '../game/reach.ts';
import type { LoadedWorld } from '../saving/storage.ts';
import { Instances } from './instances.ts';
import type { Line } from './line.ts';
import { Mail } from './mail.ts';
import { decodeNews } from './news.ts';
import { SharedSaves } from './shared-saves.ts';
import { type Identify, Travellers } from './travellers.ts';

interface Parts {
  line: Line;
  here: Here;
  lasting: readonly string[];
  identify: Identify;
}

/** The parts of a node that has read what belongs to the game. They last until it is fenced out. */
export class Term {
  readonly line: Line;
  readonly saves: SharedSaves;
  readonly mail: Mail;
  readonly travellers: Travellers;
  readonly instances: Instances;
  /** Lasting worlds that become ready at the next tick. A server ticks only once it has offered its plugins. */
  readonly opened: OpenWorld[] = [];
  readonly #running: ReadonlyMap<string, OpenWorld>;

  /** `home` is what is saved under the home world. */
  constructor({ line, here, lasting, identify }: Parts, home: LoadedWorld) {
    this.line = line;
    this.#running = here.worlds.running;
    this.saves = new SharedSaves(line, lasting, home, {
      settle: () => this.#settle(),
      gather: () => this.mail.gather(),
      isPresent: (playerId) => this.isPresent(playerId),
      evict: (key) => this.#evict(key),
    });
    this.mail = new Mail(line, this.saves, this.#running);
    this.travellers = new Travellers(line, this.saves, here, identify);
    this.instances = new Instances(line, this.saves, here.worlds);
  }

  /** Call before each tick. */
  update(): void {
    this.saves.keeper.update();
    for (const world of this.opened.splice(0).filter(({ hasEnded }) => !hasEnded)) {
      world.isReady = true;
      this.mail.catchUp(world);
    }
    this.line.watch.check();
  }

  /** The news of another node's commit. */
  hear(json: string): void {
    const { saves, line } = this;
    if (line.watch.isOver) return;
    const [news, wasKeeper] = [decodeNews(json), saves.keeper.isHere];
    saves.hear(news);
    saves.keeper.hear(news.borrowers, wasKeeper);
    this.mail.hear(news);
    this.travellers.hear(news);
    line.watch.check();
  }

  has(id: string): boolean {
    return this.saves.lasting.includes(id) || this.line.registry.instances.get(id) !== undefined;
  }

  ids(): string[] {
    return [...this.saves.lasting, ...this.instances.list().map(({ id }) => id)];
  }

  list(): RunningWorld[] {
    const lasting = this.saves.lasting.map((id) => ({ id, template: undefined }));
    return [...lasting, ...this.instances.list()].flatMap(({ id, template }) => {
      const world = this.#running.get(id);
      if (!world) return { id, template, players: this.line.registry.onlineIn(id) };
      return world.isInstance && world.closing ? [] : describeRunning(world);
    });
  }

  #settle(): boolean {
    const busy = [...this.#running.values()].filter(({ hasEnded, runtime }) => !hasEnded && runtime.plugins.hasWork);
    for (const { runtime } of busy) runtime.sync();
    return busy.length > 0;
  }

  /** Nothing if the player's world does not run here. */
  isPresent(playerId: number): boolean | undefined {
    const key = this.saves.home.players.byId(playerId)?.key;
    const world = this.#running.get(this.saves.holderOf(playerId));
    return world && key !== undefined ? world.runtime.roster.has(key) || this.travellers.isDue(key) : undefined;
  }

  /** Home took them to be away, and they came back here meanwhile. */
  #evict(key: string): void {
    this.travellers.cancel(key);
    for (const world of this.#running.values()) {
      const member = world.runtime.roster.byKey(key);
      if (!member || world.hasEnded) continue;
      world.runtime.sync();
      member.downlink?.link.close('signed_out', 'Your guest account has been forgotten. Join again.');
      world.runtime.release(member);
    }
  }
}
