import { oneLine } from '@portalspace/common';
import type { PlayerMessage } from '@portalspace/plugin-api';
import {
  type ClientMessage,
  DELAY_STEPS_PER_TICK,
  dispatch,
  type EventData,
  eventMessage,
  type Handlers,
  type ServerMessage,
  unpackIntent,
} from '@portalspace/protocol';
import { Replicator } from '@portalspace/replication';
import { SceneRecorder } from '@portalspace/replication/recorder';
import type { Simulation } from '@portalspace/sim';
import type { Position } from '@portalspace/space';
import { Downlink, type Link } from './downlink.ts';
import type { Inbox } from './inbox.ts';
import { LINGER_TICKS, type Member, type Roster } from './roster.ts';

/** All but those that the handshake and the hand-over between worlds deal with. */
type WorldMessage = Exclude<ClientMessage, { type: 'hello' | 'entered' }>;

interface Sender {
  downlink: Downlink;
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
  readonly #recorder: SceneRecorder;
  readonly #replicator: Replicator;
  readonly #downlinks = new Set<Downlink>();
  /** What each newcomer must be told, by topic. */
  readonly #proclaimed = new Map<string, ServerMessage>();
  readonly #unsaid = new Map<string, ServerMessage>();
  /** They are told with their first snapshot, since nothing may come before their welcome. */
  readonly #newcomers: Downlink[] = [];
  readonly #toPlugins: (playerId: number, message: PlayerMessage) => void;
  /** What plugins have set for spectators, and those who have been told. */
  #spectating: { view: EventData['view']; focus: Position | number; told: WeakSet<Downlink> } | undefined;

  constructor(
    worldId: string,
    sim: Simulation,
    inbox: Inbox,
    roster: Roster,
    toPlugins: (playerId: number, message: PlayerMessage) => void,
  ) {
    this.#toPlugins = toPlugins;
    this.#sim = sim;
    this.#inbox = inbox;
    this.#roster = roster;
    this.#recorder = new SceneRecorder(sim, worldId);
    this.#replicator = new Replicator(this.#recorder.scene);
  }

  open(link: Link, member: Member | undefined, eye: Position): Connection {
    const downlink = new Downlink(link, this.#replicator, member?.id, eye);
    this.#downlinks.add(downlink);
    this.#newcomers.push(downlink);
    if (member) this.#roster.attach(member, downlink);
    const current = (): Member | undefined => (member?.downlink === downlink ? member : undefined);
    return {
      entityId: member?.id,
      awaitReadiness: () => current()?.arrival.restart(true),
      post: (message) => downlink.post(message),
      receive: (message) => this.#receive(message, downlink, current()),
      end: (how) => {
        this.#downlinks.delete(downlink);
        if (member && current()) this.#roster.detach(member, how === 'dropped' ? LINGER_TICKS : 0);
      },
    };
  }

  /** The player's link goes on in another world, and this one sends it nothing more. */
  release(member: Member): void {
    if (member.downlink) this.#downlinks.delete(member.downlink);
    member.downlink = undefined;
  }

  closeAll(code: string, message: string): void {
    for (const { link } of this.#downlinks) link.close(code, message);
    this.#downlinks.clear();
  }

  /** Where each spectator sees from, and each player whose camera is elsewhere. */
  *spectators(): Generator<Position> {
    for (const downlink of this.#downlinks) if (downlink.looksElsewhere) yield downlink.eye;
  }

  focus(playerId: number, focus: Position | number | undefined): void {
    const downlink = this.#roster.byId(playerId)?.downlink;
    if (downlink) downlink.focus = focus;
  }

  setSpectatorView(view: EventData['view'], focus: Position | number): void {
    this.#spectating = { view, focus, told: new WeakSet() };
  }

  broadcast(message: ServerMessage): void {
    for (const downlink of this.#downlinks) downlink.post(message);
  }

  sendToOnlookers(message: ServerMessage, notice: (eye: Position, playerId: number | undefined) => boolean): void {
    for (const downlink of this.#downlinks)
      if (downlink.looksElsewhere && notice(downlink.eye, downlink.playerId)) downlink.post(message);
  }

  /** Broadcasts the latest word on a topic, once in a tick. If it `lasts`, those who come later get it too. */
  proclaim(topic: string, message: ServerMessage, lasts: boolean): void {
    if (lasts) this.#proclaimed.set(topic, message);
    if (lasts || this.#proclaimed.delete(topic)) this.#unsaid.set(topic, message);
  }

  /** The lasting events that a spectator is sent when it comes. */
  standingEvents(): ServerMessage[] {
    const view = this.#spectating ? [eventMessage('view', this.#spectating.view)] : [];
    return [...this.#proclaimed.values(), ...view];
  }

  sendTick(): void {
    this.#restrictSpectators();
    for (const message of this.#unsaid.values()) this.broadcast(message);
    this.#unsaid.clear();
    for (const downlink of this.#newcomers.splice(0))
      for (const message of this.#proclaimed.values()) downlink.post(message);
    this.#recorder.record();
    for (const downlink of this.#downlinks) downlink.sendTick(this.#sim);
  }

  /** Sends the events that are waiting, with no snapshot. */
  sendPosted(): void {
    for (const downlink of this.#downlinks) downlink.sendPosted();
  }

  #restrictSpectators(): void {
    if (!this.#spectating) return;
    const { view, focus, told } = this.#spectating;
    for (const downlink of this.#downlinks) {
      if (downlink.playerId !== undefined || told.has(downlink)) continue;
      told.add(downlink);
      downlink.focus = view.fly ? undefined : focus;
      downlink.post(eventMessage('view', view));
    }
  }

  #receive(message: WorldMessage, downlink: Downlink, member: Member | undefined): void {
    if (member && !member.arrival.isReady)
      member.arrival.hear(message, 'seenTick' in message ? downlink.warpsKnownAt(message.seenTick) : undefined);
    // Nearly all are inputs, and a direct call is quicker.
    if (message.type === 'input') this.#takeInput(message, downlink, member);
    else dispatch(this.#handlers, message, { downlink, member });
  }

  #takeInput(message: ClientMessage<'input'>, downlink: Downlink, member: Member | undefined): void {
    downlink.acknowledge(message.seenTick);
    if (!member) return;
    const viewTick = message.seenTick - message.delay / DELAY_STEPS_PER_TICK;
    const input = { sequence: message.sequence, move: unpackIntent(message), viewTick };
    this.#inbox.push({ type: 'input', id: member.id, input });
  }

  readonly #passOn = (message: PlayerMessage, { member }: Sender): void => {
    if (member) this.#toPlugins(member.id, message);
  };

  readonly #passLine = (message: ClientMessage<'command' | 'speak'>, { downlink, member }: Sender): void => {
    const text = oneLine(message.text);
    const isCommand = message.type === 'command' && text.startsWith('/');
    if (!member) downlink.post(eventMessage('chat', { from: '', text: 'Join with a name to chat.' }));
    else if (!isCommand && !member.can('chat')) this.#roster.tell(member.key, 'You are muted, so nobody heard that.');
    else if (text) this.#toPlugins(member.id, { ...message, text });
  };

  readonly #handlers: Handlers<Exclude<WorldMessage, { type: 'input' }>, Sender> = {
    command: this.#passLine,
    speak: this.#passLine,
    fill: this.#passOn,
    dress: this.#passOn,
    use: this.#passOn,
    action: this.#passOn,
    answer: this.#passOn,
    complete: this.#passOn,
    seen: ({ seenTick }, { downlink }) => downlink.acknowledge(seenTick),
    ready: ({ seenTick }, { downlink }) => downlink.acknowledge(seenTick),
    view: (eye, { downlink, member }) => {
      if (!member && downlink.focus === undefined) downlink.eye = eye;
    },
    away: ({ away }, { downlink }) => {
      downlink.away = away;
    },
    ping: ({ nonce }, { downlink }) => downlink.post({ type: 'pong', nonce }),
  };
}
