import type { Logger } from '@portalspace/common';
import type { Outcome, Where } from '@portalspace/sdk';
import type { Link } from '../downlink.ts';
import type { Identity, Member } from '../roster.ts';
import type { Approach, Refused, Spot } from '../runtime.ts';
import type { GameSaves } from '../saving/game-saves.ts';
import type { OpenWorld } from './open-world.ts';
import { type GameConnection, type JoinOptions, Session } from './session.ts';

export type JoinedGame = { ok: true; value: GameConnection } | Refused;
/** The world that should have the player does not run here, or not yet. */
export const ELSEWHERE = { ok: false, code: 'elsewhere' } as const;

/** `isOff` tells whether the player has left meanwhile, or has asked for another journey. */
export type Journey = (isOff: () => boolean) => Promise<Outcome>;

interface Parts {
  savesOf(): GameSaves;
  worlds: ReadonlyMap<string, OpenWorld>;
  log: Logger;
  /** For work that ends without a tick. */
  track<Result>(work: Promise<Result>): Promise<Result>;
}

export interface Route {
  from: OpenWorld;
  to: OpenWorld;
  at: Where | undefined;
}

export const STOPPING: Refused = { ok: false, code: 'refused', message: 'The server is stopping.' };

/** Whether the player has left, or is about to: only a link that dropped leaves an avatar waiting. */
const isLeaving = ({ runtime, hasEnded }: OpenWorld, member: Member): boolean =>
  hasEnded ||
  runtime.roster.byKey(member.key) !== member ||
  (!member.downlink && member.leavesAtTick <= runtime.sim.tick);

/**
 * Brings players into the game's worlds, and from one to another. All that takes time is done first, and may come to
 * nothing. The hand-over itself checks everything again and awaits nothing, so a player is always in exactly one world.
 */
export class Journeys {
  readonly #parts: Parts;
  /** By player's key. */
  readonly #sessions = new Map<string, Session>();
  /** The journey that each player asked for last, which cancels any before it. */
  readonly #latest = new WeakMap<Member, { outcome?: Promise<Outcome> }>();
  #waiting: (() => void)[] = [];

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Call before each tick. */
  update(): void {
    if (this.#waiting.length === 0) return;
    const waiting = this.#waiting;
    this.#waiting = [];
    for (const attempt of waiting) attempt();
  }

  /** Runs `step` between ticks, as soon as `isDue` holds. */
  when<Result>(isDue: () => boolean, step: () => Result): Promise<Result> {
    return new Promise((resolve) => {
      const attempt = (): void => (isDue() ? resolve((async () => step())()) : void this.#waiting.push(attempt));
      attempt();
    });
  }

  /** The same, but never just before a tick, so that whoever awaits it can greet a player before their first frame. */
  async afterTick<Result>(isDue: () => boolean, step: () => Result): Promise<Result> {
    while (!isDue()) await this.when(isDue, () => {});
    return step();
  }

  /**
   * Whether a world can let go of players' values now. A setup that fails puts back those that it changed, and a plugin
   * that awaits the game's values may have the other half of a trade to make.
   */
  mayLeave({ runtime }: OpenWorld): boolean {
    return runtime.plugins.host.isSettled && this.#parts.savesOf().askForQuiet();
  }

  /** Into the world that they last left. If that will not have them, into the one before it, or the first. */
  async join(identity: Identity, link: Link, options: JoinOptions): Promise<JoinedGame | typeof ELSEWHERE> {
    const { worlds } = this.#parts;
    const saves = this.#parts.savesOf();
    const idOf = (): number | undefined => saves.home.players.idOf(identity.key);
    const refusals = new Map<string, Refused>();
    for (;;) {
      const holder = worlds.get(saves.holderOf(idOf()));
      if (!holder?.isReady || holder.hasEnded) return ELSEWHERE;
      const isPresent = (): boolean => holder.runtime.roster.has(identity.key);
      const isHeld = (): boolean => !holder.hasEnded && saves.holderOf(idOf()) === holder.id;
      const ids = [holder.id, saves.lastingWorldOf(idOf()), saves.holderOf(undefined)];
      const choices = isPresent() ? [holder.id] : ids.filter((id) => !worlds.get(id)?.closing);
      const toId = choices.find((id) => !refusals.has(id));
      if (toId === undefined) return refusals.get(choices.at(-1)!) ?? STOPPING;
      const to = worlds.get(toId);
      if (!to?.isReady) {
        await this.when(
          () => this.mayLeave(holder),
          () => isHeld() && !isPresent() && saves.handTo(toId, identity.key),
        );
        await saves.commit();
        continue;
      }
      const joined = await to.expecting(async () => {
        const spot = await to.runtime.approach(identity, { at: options.at });
        if (!spot.ok) return spot;
        return this.afterTick(
          () => to === holder || this.mayLeave(holder),
          () => {
            const isStill = isHeld() && (isPresent() ? to === holder : !to.closing);
            return isStill ? this.seat(to, identity, link, spot.value, options) : undefined;
          },
        );
      });
      if (joined?.ok) return joined;
      if (joined) refusals.set(toId, joined);
    }
  }

  /** Starts a journey, and calls off the one before it. Never rejects. */
  begin(member: Member, from: OpenWorld, to: string, journey: Journey): Promise<Outcome> {
    const latest: { outcome?: Promise<Outcome> } = {};
    this.#latest.set(member, latest);
    const isOff = (): boolean => this.#latest.get(member) !== latest || isLeaving(from, member);
    return (latest.outcome = journey(isOff).catch((error: Error) => {
      this.#parts.log.error({ err: error }, `${member.name} could not travel to ${to}: ${error.message}`);
      return 'unreachable';
    }));
  }

  /** Resolves once the journey that the player is on, if any, is over. */
  async finished(member: Member): Promise<void> {
    await this.#latest.get(member)?.outcome;
  }

  /** A journey between two worlds that run here. Without `at` they arrive where a plugin says, or at the spawn point. */
  cross(member: Member, { from, to, at }: Route, isOff: () => boolean): Promise<Outcome> {
    return to.expecting(async () => {
      const spot = await this.approach(member.identity, to, at);
      if (isOff()) return 'interrupted';
      if (!spot.ok && spot.code === 'refused') from.runtime.roster.tell(member.key, spot.message);
      if (!spot.ok) return spot.code === 'refused' ? 'interrupted' : 'unreachable';
      const isDue = (): boolean => this.mayLeave(from) && !to.runtime.hasJustLost(member.id);
      return this.when(
        () => isOff() || to.hasEnded || isDue(),
        () => {
          if (!from.hasEnded) from.runtime.sendAllTo(member);
          if (isOff()) return 'interrupted';
          if (to.closing || to.runtime.isFull) return 'unreachable';
          this.#handOver(member, from, to, spot.value);
          return 'arrived';
        },
      );
    });
  }

  /** Asks a world whether it will have a traveller, and where. */
  approach(identity: Identity, { runtime }: OpenWorld, at: Where | undefined): Promise<Approach> {
    // It is asked for inside a tick.
    const approach = Promise.resolve().then(() => {
      const place = at === undefined ? undefined : runtime.plugins.readPlace(at);
      return runtime.approach(identity, { at: place, isTraveller: true });
    });
    return this.#parts.track(approach);
  }

  seat(world: OpenWorld, identity: Identity, link: Link, spot: Spot, options: JoinOptions): JoinedGame {
    const { key } = identity;
    const seated = world.runtime.seat(identity, link, spot);
    if (!seated.ok) return seated;
    const session: Session = new Session(world, seated.value, options, () => {
      if (this.#sessions.get(key) === session) this.#sessions.delete(key);
    });
    this.#sessions.set(key, session);
    return { ok: true, value: session };
  }

  #handOver(member: Member, from: OpenWorld, to: OpenWorld, spot: Spot): void {
    const link = member.downlink?.link;
    const lingerTicks = member.leavesAtTick - from.runtime.sim.tick;
    from.runtime.release(member);
    from.wake();
    const arrived = to.runtime.roster.add(member.identity, spot.position, spot.heading);
    if (link) {
      const connection = to.runtime.connect(link, arrived, spot.position);
      this.#sessions.get(member.key)?.moveTo(to, connection);
    } else to.runtime.roster.detach(arrived, lingerTicks);
    to.runtime.sync();
  }
}
