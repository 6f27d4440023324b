import type { PlayerMessage } from '@portalspace/plugin-api';
import {
  type ClientMessage,
  DELAY_STEPS_PER_TICK,
  dispatch,
  eventMessage,
  type Handlers,
  type ServerMessage,
  unpackIntent,
} from '@portalspace/protocol';
import { Replicator } from '@portalspace/replication';
import type { Simulation } from '@portalspace/sim';
import type { Position } from '@portalspace/space';
import type { Inbox } from './inbox.ts';
import { LINGER_TICKS, type Member, type Roster } from './roster.ts';
import { type Link, Seat } from './seat.ts';

/** All but `hello`, which the handshake answers. */
type WorldMessage = Exclude<ClientMessage, { type: 'hello' }>;

interface Sender {
  seat: Seat;
  /** Absent for a spectator, and once a newer connection has taken the player over. */
  member: Member | undefined;
}

/** A client that is in the world, as its transport sees it. */
export interface Connection {
  /** Absent for a spectator. */
  readonly entityId: number | undefined;
  /** Its hello said `loads`: after a join or a teleport, the player is not ready until the client says so. */
  awaitReadiness(): void;
  /** Queues a reliable message. */
  post(message: ServerMessage): void;
  receive(message: WorldMessage): void;
  /** The link has ended. If it `dropped`, the avatar waits a while for its player. */
  end(how: 'left' | 'dropped'): void;
}

/** Everyone who is connected: what they send goes to the inbox or the plugins, and each gets a frame a tick. */
export class Connections {
  readonly #sim: Simulation;
  readonly #inbox: Inbox;
  readonly #roster: Roster;
  readonly #replicator: Replicator;
  readonly #seats = new Set<Seat>();
  readonly #toPlugins: (playerId: number, message: PlayerMessage) => void;

  constructor(
    sim: Simulation,
    inbox: Inbox,
    roster: Roster,
    toPlugins: (playerId: number, message: PlayerMessage) => void,
  ) {
    this.#toPlugins = toPlugins;
    this.#sim = sim;
    this.#inbox = inbox;
    this.#roster = roster;
    this.#replicator = new Replicator(sim);
  }

  open(link: Link, member: Member | undefined, eye: Position): Connection {
    const seat = new Seat(link, this.#replicator.createViewer(member?.id, eye));
    this.#seats.add(seat);
    if (member) this.#roster.attach(member, seat);
    const current = (): Member | undefined => (member?.seat === seat ? member : undefined);
    return {
      entityId: member?.id,
      awaitReadiness: () => current()?.arrival.restart(true),
      post: (message) => seat.post(message),
      receive: (message) => this.#receive({ seat, member: current() }, message),
      end: (how) => {
        this.#seats.delete(seat);
        if (member && current()) this.#roster.detach(member, how === 'dropped' ? LINGER_TICKS : 0);
      },
    };
  }

  /** Where each spectator sees from. */
  *spectators(): Generator<Position> {
    for (const { viewer } of this.#seats) if (viewer.playerId === undefined) yield viewer.eye;
  }

  broadcast(message: ServerMessage): void {
    for (const seat of this.#seats) seat.post(message);
  }

  sendTick(): void {
    this.#replicator.prepare();
    for (const seat of this.#seats) seat.sendTick(this.#sim, this.#replicator);
  }

  /** Sends the events that are waiting, with no snapshot. */
  sendPosted(): void {
    for (const seat of this.#seats) seat.sendPosted();
  }

  #receive(sender: Sender, message: WorldMessage): void {
    const { seat, member } = sender;
    member?.arrival.hear(message, 'seenTick' in message ? seat.warpsKnownAt(message.seenTick) : undefined);
    dispatch(this.#handlers, message, sender);
  }

  readonly #passOn = (message: PlayerMessage, { member }: Sender): void => {
    if (member) this.#toPlugins(member.id, message);
  };

  readonly #handlers: Handlers<WorldMessage, Sender> = {
    input: (message, { seat, member }) => {
      seat.acknowledge(message.seenTick);
      if (!member) return;
      const viewTick = message.seenTick - message.delay / DELAY_STEPS_PER_TICK;
      const input = { sequence: message.sequence, move: unpackIntent(message), viewTick };
      this.#inbox.push({ type: 'input', id: member.id, input });
    },
    command: (message, { seat, member }) => {
      // Control characters could forge further lines in a log or a terminal.
      const text = message.text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').trim();
      if (!member) seat.post(eventMessage('chat', { from: '', text: 'Join with a name to chat.' }));
      else if (!text.startsWith('/') && !member.can('chat'))
        this.#roster.tell(member.key, 'You are muted, so nobody heard that.');
      else if (text) this.#toPlugins(member.id, { type: 'command', text });
    },
    use: this.#passOn,
    action: this.#passOn,
    answer: this.#passOn,
    complete: this.#passOn,
    seen: ({ seenTick }, { seat }) => seat.acknowledge(seenTick),
    ready: ({ seenTick }, { seat }) => seat.acknowledge(seenTick),
    view: (eye, { seat, member }) => {
      if (!member) seat.viewer.eye = eye;
    },
    away: ({ away }, { seat }) => {
      seat.away = away;
    },
    ping: ({ nonce }, { seat }) => seat.post({ type: 'pong', nonce }),
  };
}
