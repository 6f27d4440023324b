import { type EventData, type ServerMessage, USUAL_VIEW } from '@portalspace/protocol';
import type { Link } from '@portalspace/runtime';
import type { PlayedEffect, SeenEntity, ShownItem, Tagged } from './player-types.ts';

const withoutType = <Event extends { type: string }>({ type: _type, ...data }: Event): Omit<Event, 'type'> => data;

/** What one player's page would be showing. */
export class Screen {
  readonly messages: string[] = [];
  readonly chat: EventData['chat'][] = [];
  readonly effects: PlayedEffect[] = [];
  readonly entities = new Map<number, SeenEntity>();
  hud: Record<string, ShownItem> = {};
  dialog: EventData['dialog'] | undefined;
  actions: EventData['actions']['actions'] = [];
  channels: EventData['channels']['channels'] = [];
  view: EventData['view'] = USUAL_VIEW;
  completions: EventData['completions'] | undefined;
  /** Whether the server has ended the connection. */
  isClosed = false;

  readonly link: Link = {
    send: (frame) => frame.forEach((message) => this.#receive(message)),
    close: (_code, message) => {
      this.isClosed = true;
      this.messages.push(message);
    },
  };

  /** They have gone to another world. Only the chat and the record of effects stay. */
  clear(): void {
    this.entities.clear();
    this.hud = {};
    this.actions = [];
    this.channels = [];
    this.view = USUAL_VIEW;
    this.dialog = this.completions = undefined;
  }

  #receive(message: ServerMessage): void {
    if (message.type === 'keyframe') this.entities.clear();
    if (message.type === 'despawn') this.entities.delete(message.entityId);
    if (message.type === 'event')
      this.#show({ ...(message.data as object), type: message.name } as Tagged<keyof EventData>);
    if (message.type !== 'spawn') return;
    const { entityId: id, name, model, scale, look } = message;
    this.entities.set(id, { id, name, model, scale, ...look });
  }

  #show(event: Tagged<keyof EventData>): void {
    switch (event.type) {
      case 'chat':
        this.chat.push(withoutType(event));
        return void this.messages.push(event.text);
      case 'view':
        return void (this.view = withoutType(event));
      case 'channels':
        return void (this.channels = event.channels);
      case 'text':
      case 'bar':
      case 'list':
      case 'image':
      case 'table':
      case 'row':
      case 'column':
      case 'marker':
      case 'label':
      case 'panel':
        return void (this.hud = { ...this.hud, [event.id]: event });
      case 'dialog':
        return void (this.dialog = event);
      case 'hide':
        if (this.dialog?.id === event.id) this.dialog = undefined;
        return void (this.hud = Object.fromEntries(Object.entries(this.hud).filter(([id]) => id !== event.id)));
      case 'clock':
      case 'revised':
      case 'works':
      case 'materials':
      case 'land':
      case 'renewed':
      case 'builder':
      case 'dressing':
      case 'wardrobe':
      case 'built':
        return;
      case 'actions':
        return void (this.actions = event.actions);
      case 'completions':
        return void (this.completions = { text: event.text, usage: event.usage, options: event.options });
      default:
        this.effects.push(event);
    }
  }
}
