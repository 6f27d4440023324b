import {
  check,
  type EventBus,
  handler,
  type Owner,
  type Registered,
  Registry,
  type Runner,
  type Writes,
} from '@portalspace/plugin-host';
import { type EventData, eventMessage, type ServerMessage } from '@portalspace/protocol';
import type { Channel, ChannelOptions, ChatGroup, EventMap } from '@portalspace/sdk';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import { PlayerHandle } from '../entities/player.ts';
import { color, label } from '../schemas.ts';
import { chatMessage, toldMessage } from './lines.ts';

interface Needs {
  engine: Pick<Engine, 'send' | 'broadcast'>;
  runner: Runner;
  events: EventBus;
  writes: Writes;
}

const CHANNELS_MAX = 64;
/** Nothing announces a change of team, so members are looked over this often. */
const REVIEW_PERIOD_TICKS = 6;

const nameSchema = z.string().regex(/^[\p{L}\p{N}_-]{1,32}$/u, 'expected up to 32 letters, digits, - or _');
const optionsSchema = z.strictObject({ label: label.optional(), color: color.optional(), groupOf: handler.optional() });

type Offered = EventData['channels']['channels'][number];
type Known = Registered<{ offered: Offered; groupOf: ChannelOptions['groupOf'] }>;

/** Passes players' lines on, to everyone or to a channel, and tells each player which channels they are in. */
export class ChatRooms {
  readonly #needs: Needs;
  readonly #players: ReadonlyMap<number, PlayerHandle>;
  readonly #registry = new Registry<Known['item']>((name) => `The channel ${name}`);
  /** As JSON, the list that each connection has. */
  readonly #sent = new WeakMap<object, string>();
  /** The result of this tick's review. */
  #reviewed: Map<PlayerHandle, Offered[]> | undefined;
  #isInUse = false;

  constructor(needs: Needs, players: ReadonlyMap<number, PlayerHandle>) {
    this.#needs = needs;
    this.#players = players;
  }

  addChannel(owner: Owner, name: string, options: ChannelOptions = {}): Channel {
    check(nameSchema, name, "A channel's name");
    const checked = check(optionsSchema, options, name);
    if (this.#registry.size >= CHANNELS_MAX && !this.#registry.get(name))
      throw new RangeError(`A world may have ${CHANNELS_MAX} channels. One channel can hold many groups.`);
    const item = { offered: { name, label: checked.label ?? name, color: checked.color }, groupOf: options.groupOf };
    const remove = this.#registry.add(owner, name, item);
    this.#isInUse = true;
    return {
      name,
      remove,
      tell: (text, { group, ...style } = {}) => {
        const message = toldMessage(text, style, { channel: name, color: checked.color });
        const hearers = this.#hearers(this.#groups({ name, owner, item }), group);
        if (message) this.#needs.writes.push(() => this.#sendTo(hearers, message), undefined, owner.plugin);
      },
    };
  }

  /** Call from a step. A line for a channel that the player is not in goes to nobody. */
  hear(player: PlayerHandle, text: string, channel?: string): void {
    const { events, writes, engine } = this.#needs;
    const known = channel === undefined ? undefined : this.#registry.get(channel);
    const groups = known && this.#groups(known);
    if (channel !== undefined && !groups?.has(player))
      return player.notify('You are not in that channel, so nobody heard that.');
    const hearers = groups && this.#hearers(groups, groups.get(player));
    const event: EventMap['chat'] = { player, channel, text, from: player.name, cancelled: false };
    events.queue('chat', event, () => {
      if (event.cancelled || typeof event.text !== 'string' || event.text === '') return;
      const from = label.safeParse(event.from).data || player.name;
      const tint = color.safeParse(event.color).data ?? known?.item.offered.color;
      const message = chatMessage(event.text, { from, color: tint, channel });
      writes.always(() => (hearers ? this.#sendTo(hearers, message) : engine.broadcast(message)));
    });
  }

  /** Call once a tick, before the steps are run. */
  update(tick: number): void {
    if (this.#isInUse && tick % REVIEW_PERIOD_TICKS === 0) this.#needs.runner.later(() => this.#review());
  }

  send(): void {
    for (const [player, channels] of this.#reviewed ?? []) {
      const [link, json] = [PlayerHandle.linkOf(player), JSON.stringify(channels)];
      if (!link || json === (this.#sent.get(link) ?? '[]')) continue;
      this.#sent.set(link, json);
      this.#needs.engine.send(player.id, eventMessage('channels', { channels }));
    }
    this.#reviewed = undefined;
  }

  #review(): void {
    const lists = new Map<PlayerHandle, Offered[]>(Array.from(this.#players.values(), (player) => [player, []]));
    for (const known of this.#registry.list())
      for (const player of this.#groups(known).keys()) lists.get(player)?.push(known.item.offered);
    this.#reviewed = lists;
    this.#isInUse = this.#registry.size > 0;
  }

  /** Of its members. A player for whom the plugin's code fails is none. */
  #groups({ name, owner, item: { groupOf } }: Known): Map<PlayerHandle, ChatGroup> {
    const groups = new Map<PlayerHandle, ChatGroup>();
    for (const player of this.#players.values()) {
      const code = (): void => {
        const group = (groupOf ? groupOf(player) : true) ?? false;
        if (group !== false) groups.set(player, group);
      };
      this.#needs.runner.invoke({ owner, what: `the "groupOf" of the channel ${name}`, code });
    }
    return groups;
  }

  #hearers(groups: Map<PlayerHandle, ChatGroup>, wanted: ChatGroup): PlayerHandle[] {
    return [...groups].flatMap(([player, group]) => (wanted === undefined || group === wanted ? player : []));
  }

  #sendTo(hearers: PlayerHandle[], message: ServerMessage): void {
    for (const player of hearers) if (player.exists) this.#needs.engine.send(player.id, message);
  }
}
