import type { Outcome } from '@portalspace/sdk';
import type { Link } from '../downlink.ts';
import type { JoinedGame } from '../game/journeys.ts';
import type { OpenWorld } from '../game/open-world.ts';
import type { Here, Trip } from '../game/reach.ts';
import type { JoinOptions } from '../game/session.ts';
import { type Identity, LINGER_TICKS, type Member } from '../roster.ts';
import type { Spot } from '../runtime.ts';
import { type Line, OutOfReach, PATIENCE_MS } from './line.ts';
import type { Departure, News } from './news.ts';
import type { Admittance, Questions } from './ports.ts';
import type { SharedSaves } from './shared-saves.ts';

/** The code with which a link ends here and goes on elsewhere. The message is the world's id. */
export const MOVED = 'moved';
/** After this a traveller's avatar arrives without them, and waits as it does for any link that has dropped. */
const LINK_WAIT_MS = 5000;
/** How long a place is kept for someone whose departure is not heard of. */
const BOOKING_MS = 10_000;

export type Identify = (key: string) => Promise<Identity | undefined>;

interface Booking {
  ticket: string;
  identity: Identity;
  world: OpenWorld;
  spot: Spot;
  state: 'booked' | 'due' | 'over';
}

/**
 * Journeys between nodes. The destination is asked first, and changes nothing. The source then lets the player go, in a
 * commit that has their values and their new holder. The destination seats them only when it has heard that commit.
 */
export class Travellers {
  readonly #line: Line;
  readonly #saves: SharedSaves;
  readonly #here: Here;
  readonly #identify: Identify;
  /** By ticket. */
  readonly #bookings = new Map<string, Booking>();
  /** By player's key: the booking of one whom their last world has let go. */
  readonly #due = new Map<string, Booking>();
  /** By ticket: whether one who has left this node is known to have arrived. */
  readonly #away = new Map<string, boolean>();
  #ticketCount = 0;

  constructor(line: Line, saves: SharedSaves, here: Here, identify: Identify) {
    this.#line = line;
    this.#saves = saves;
    this.#here = here;
    this.#identify = identify;
  }

  isDue(key: string): boolean {
    return this.#due.has(key);
  }

  async travel(member: Member, trip: Trip, isOff: () => boolean): Promise<Outcome> {
    const { from, to, at } = trip;
    const { worlds, journeys } = this.#here;
    const ticket = `${this.#line.self}/${++this.#ticketCount}`;
    const isHere = (): boolean => worlds.running.get(to)?.isReady === true;
    if (!isHere()) {
      const answer = await this.#book({ ticket, key: member.key, to, at }, () => isOff() || isHere());
      if (isOff()) return 'interrupted';
      if (answer.code === 'failed') throw new Error(answer.message);
      if (answer.code === 'refused') from.runtime.roster.tell(member.key, answer.message);
      if (answer.code === 'refused') return 'interrupted';
      if (answer.code === 'admitted' && !isHere()) return this.#depart(member, trip, ticket, isOff);
    }
    return isHere() ? journeys.cross(member, { from, to: worlds.running.get(to)!, at }, isOff) : 'unreachable';
  }

  async admit({ ticket, key, to, at }: Parameters<Questions['admit']>[0]): Promise<Admittance> {
    // Its plugins then have the traveller's values, and the events that were sent ahead.
    await this.#line.catchUp();
    const identity = await this.#identify(key);
    const world = this.#here.worlds.running.get(to);
    if (!world?.isReady || world.hasEnded) return { code: 'elsewhere' };
    if (!identity || world.closing) return { code: 'unreachable' };
    try {
      const spot = await world.expecting(() => this.#here.journeys.approach(identity, world, at));
      if (world.hasEnded) return { code: 'elsewhere' };
      if (!spot.ok)
        return spot.code === 'refused' ? { code: 'refused', message: spot.message } : { code: 'unreachable' };
      const { slots, entitiesMax } = world.runtime.sim;
      const booked = [...this.#bookings.values()].filter((other) => other.world === world).length;
      if (world.closing || slots.size + booked >= entitiesMax) return { code: 'unreachable' };
      void world.expecting(() => this.#keep({ ticket, identity, world, spot: spot.value, state: 'booked' }));
      return { code: 'admitted' };
    } catch (error) {
      return { code: 'failed', message: (error as Error).message };
    }
  }

  /** Seats a traveller whose link has come. Resolves with nothing for anyone else, who joins as usual. */
  async receive(key: string, link: Link, options: JoinOptions): Promise<JoinedGame | undefined> {
    const booking = this.#due.get(key);
    return (
      booking &&
      this.#seat(booking, ({ world, identity, spot }) => this.#here.journeys.seat(world, identity, link, spot, options))
    );
  }

  hear({ departures, arrivals }: News): void {
    for (const ticket of arrivals) if (this.#away.has(ticket)) this.#away.set(ticket, true);
    for (const departure of departures) {
      this.#saves.review(departure.playerId);
      const booking = this.#bookings.get(departure.ticket);
      if (booking?.state === 'booked')
        this.#expect(booking, departure).catch((error: unknown) =>
          this.#line.log.error(
            { err: error },
            `${booking.identity.name} could not be brought into ${booking.world.id}`,
          ),
        );
    }
  }

  /** Their account is gone. */
  cancel(key: string): void {
    const booking = this.#due.get(key);
    if (booking) this.#end(booking);
  }

  async #book(question: Parameters<Questions['admit']>[0], isMoot: () => boolean): Promise<Admittance> {
    const [line, { to }] = [this.#line, question];
    await this.#saves.commit();
    try {
      return await line.insist<Admittance>(to, async () => {
        const isOpen = this.#saves.lasting.includes(to) || line.registry.instances.get(to) !== undefined;
        if (isMoot() || !isOpen) return { code: 'unreachable' };
        const node = line.nodeOf(to);
        const answer = node === undefined || node === line.self ? undefined : await line.ask(node, 'admit', question);
        return answer?.code === 'elsewhere' ? undefined : answer;
      });
    } catch (error) {
      if (!(error instanceof OutOfReach)) throw error;
      if (!line.watch.isOver) line.log.warn({}, `A player cannot travel. ${error.message}`);
      return { code: 'unreachable' };
    }
  }

  async #depart(member: Member, { from, to }: Trip, ticket: string, isOff: () => boolean): Promise<Outcome> {
    const [{ runtime }, line, saves] = [from, this.#line, this.#saves];
    let link: Link | undefined;
    const failure = await this.#here.journeys.when(
      () => isOff() || this.#here.journeys.mayLeave(from),
      (): Outcome | undefined => {
        if (!from.hasEnded) runtime.sendAllTo(member);
        if (isOff()) return 'interrupted';
        if (line.nodeOf(to) === undefined) return 'unreachable';
        link = member.downlink?.link;
        const lingerTicks = link ? undefined : member.leavesAtTick - runtime.sim.tick;
        runtime.release(member);
        from.wake();
        saves.sendOff(to, member.key);
        line.news.departures.push({ ticket, playerId: member.id, lingerTicks });
        this.#away.set(ticket, false);
        return undefined;
      },
    );
    if (failure) return failure;
    await saves.commit();
    link?.close(MOVED, to);
    const isOnTheWay = (): boolean => saves.holderOf(member.id) === to && saves.isOnline(member.id);
    await line.watch.until(() => this.#away.get(ticket)! || !isOnTheWay(), LINK_WAIT_MS + PATIENCE_MS);
    const hasArrived = this.#away.get(ticket);
    this.#away.delete(ticket);
    return hasArrived ? 'arrived' : 'interrupted';
  }

  /** The world stays awake and open until it resolves. */
  async #keep(booking: Booking): Promise<void> {
    const { watch } = this.#line;
    this.#bookings.set(booking.ticket, booking);
    await watch.until(() => booking.state !== 'booked', BOOKING_MS);
    if (booking.state === 'due') await watch.until(() => booking.state === 'over');
    this.#end(booking);
  }

  async #expect(booking: Booking, { lingerTicks }: Departure): Promise<void> {
    const { identity, world, spot } = booking;
    this.cancel(identity.key);
    booking.state = 'due';
    this.#due.set(identity.key, booking);
    if (lingerTicks === undefined) await this.#line.watch.until(() => booking.state === 'over', LINK_WAIT_MS);
    await this.#seat(booking, () => {
      const { roster } = world.runtime;
      roster.detach(roster.add(identity, spot.position, spot.heading), lingerTicks ?? LINGER_TICKS);
      world.runtime.sync();
    });
  }

  /** It comes to nothing if the booking is over, or the world cannot take them after all. */
  async #seat<Result>(booking: Booking, seat: (booking: Booking) => Result): Promise<Result | undefined> {
    const { world, identity, ticket } = booking;
    const [{ runtime }, saves] = [world, this.#saves];
    const id = saves.home.players.idOf(identity.key);
    const isOver = (): boolean => booking.state === 'over' || world.hasEnded || this.#line.watch.isOver;
    try {
      if (id === undefined || isOver()) return undefined;
      await runtime.saves.prepare(identity.key);
      return await this.#here.journeys.afterTick(
        () => isOver() || !runtime.hasJustLost(id),
        () => {
          const isHeld = !isOver() && saves.holderOf(id) === world.id && !runtime.roster.has(identity.key);
          this.#end(booking);
          if (!isHeld || world.closing || runtime.isFull) return undefined;
          this.#line.news.arrivals.push(ticket);
          void saves.commit();
          return seat(booking);
        },
      );
    } finally {
      this.#end(booking);
    }
  }

  #end(booking: Booking): void {
    const { key } = booking.identity;
    const id = this.#saves.home.players.idOf(key);
    booking.state = 'over';
    if (this.#bookings.get(booking.ticket) === booking) this.#bookings.delete(booking.ticket);
    if (this.#due.get(key) === booking) this.#due.delete(key);
    if (id !== undefined) this.#saves.review(id);
  }
}
