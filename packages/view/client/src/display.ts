import {
  accepts,
  elements,
  type EventData,
  events,
  object,
  type ServerMessage,
  type UiElement,
  USUAL_VIEW,
} from '@portalspace/protocol';
import { Building, BUILDING_TYPES } from './building.ts';
import type { SessionEmitter } from './emitter.ts';
import { withoutNils } from './nils.ts';
import { type Completions, EFFECT_TYPES, ITEM_TYPES, type Ui, type UiItem } from './ui-types.ts';

/** Far more than a screen holds. Past it, the oldest item makes way. */
export const ITEMS_MAX = 1024;
/** A server that is asked faster than its limit drops requests. Past this many unanswered, the oldest gets no options. */
const QUESTIONS_MAX = 64;

type Event = { [Name in keyof EventData]: { type: Name } & EventData[Name] }[keyof EventData];

const NOTHING_OFFERED: Omit<Ui, 'items'> = { actions: [], view: USUAL_VIEW, channels: [] };

function isKnown(element: UiElement | null): boolean {
  return (
    !!element && Object.hasOwn(elements, element.type) && accepts<unknown>(object(elements[element.type]), element)
  );
}

/** Leaves out the elements that a later server has added, and those that are not as their rows describe. */
function keepKnown<Holder extends object>(holder: Holder): Holder {
  if ('sections' in holder) return { ...holder, sections: (holder.sections as object[]).map(keepKnown) };
  return 'items' in holder
    ? { ...holder, items: (holder.items as UiElement[]).filter(isKnown).map(keepKnown) }
    : holder;
}

/** Nothing for an event that a later server has added, or one that is not as its row describes. */
function readEvent({ name, data }: ServerMessage<'event'>): Event | undefined {
  if (!Object.hasOwn(events, name) || !accepts<unknown>(events[name as keyof EventData], data)) return undefined;
  return { ...keepKnown(withoutNils(data as object)), type: name } as Event;
}

const isOneOf = <Type extends Event['type']>(event: Event, types: readonly Type[]): event is Event & { type: Type } =>
  types.some((type) => type === event.type);

const withoutType = <Given extends Event>({ type: _type, ...data }: Given): Omit<Given, 'type'> => data;

/** Keeps what plugins show, and passes on the server's other events. */
export class Display {
  /** From the welcome, and then from each `clock` event. */
  clock: EventData['clock'] = { epochSeconds: 0, stopped: false };
  #ui: Ui = { items: [], ...NOTHING_OFFERED };
  #offered = NOTHING_OFFERED;
  #changed = false;
  readonly #items = new Map<string, UiItem>();
  readonly #questions: { text: string; resolve(answer: Completions): void }[] = [];
  readonly #events: SessionEmitter;
  readonly #onRenewed: (event: EventData['renewed']) => void;
  readonly building: Building;

  constructor(emitter: SessionEmitter, onRenewed: (event: EventData['renewed']) => void) {
    this.#onRenewed = onRenewed;
    this.#events = emitter;
    this.building = new Building(emitter);
  }

  get ui(): Ui {
    return this.#ui;
  }

  /** For a new connection. */
  restart(): void {
    this.#items.clear();
    this.#offered = NOTHING_OFFERED;
    this.#changed = true;
  }

  /** `secondsUntil` gives how long it is until an entity is drawn as it will be in so many ticks. */
  receive(message: ServerMessage<'event'>, secondsUntil = (_entityId: number, _ticks: number): number => 0): void {
    const event = readEvent(message);
    if (!event) return;
    if (isOneOf(event, ITEM_TYPES)) this.#show(event);
    else if (event.type === 'animate' && event.rootTicks !== undefined)
      this.#events.emit('effect', { ...event, delaySeconds: secondsUntil(event.entityId, event.rootTicks) });
    else if (isOneOf(event, EFFECT_TYPES)) this.#events.emit('effect', event);
    else if (event.type === 'chat') this.#events.emit('chat', withoutType(event));
    else if (event.type === 'wardrobe') this.#events.emit('wardrobe', withoutType(event));
    else if (event.type === 'renewed') this.#onRenewed(event);
    else if (event.type === 'clock') this.clock = event;
    else if (event.type === 'hide') this.#hide(event.id);
    else if (isOneOf(event, BUILDING_TYPES)) this.building.receive(event);
    else if (event.type === 'completions') this.#takeCompletions(event);
    else {
      this.#offered = {
        ...this.#offered,
        ...(event.type === 'view' ? { view: withoutType(event) } : withoutType(event)),
      };
      this.#changed = true;
    }
  }

  /** The player has closed a panel or a dialog. */
  close(id: string): void {
    const type = this.#items.get(id)?.type;
    if (type === 'panel' || type === 'dialog') this.#hide(id);
  }

  /** Announces the changes so far as one. */
  settle(): void {
    if (!this.#changed) return;
    this.#changed = false;
    this.#ui = { items: [...this.#items.values()], ...this.#offered };
    this.#events.emit('ui', this.#ui);
  }

  expectCompletions(text: string): Promise<Completions> {
    this.abandonCompletions(this.#questions.length + 1 - QUESTIONS_MAX);
    return new Promise((resolve) => this.#questions.push({ text, resolve }));
  }

  /** The oldest `count` requests will not be answered. */
  abandonCompletions(count = Infinity): void {
    for (const { text, resolve } of this.#questions.splice(0, count)) resolve({ text, options: [] });
  }

  #hide(id: string): void {
    if (this.#items.delete(id)) this.#changed = true;
  }

  #show(item: UiItem): void {
    if (item.type === 'dialog')
      for (const { type, id } of this.#items.values()) if (type === 'dialog' && id !== item.id) this.#hide(id);
    this.#items.set(item.id, item);
    if (this.#items.size > ITEMS_MAX) this.#hide(this.#items.keys().next().value!);
    this.#changed = true;
  }

  #takeCompletions({ text, usage, options }: Completions): void {
    const index = this.#questions.findIndex((question) => question.text === text);
    if (index < 0) return;
    this.abandonCompletions(index);
    this.#questions.shift()!.resolve({ text, usage, options });
  }
}
