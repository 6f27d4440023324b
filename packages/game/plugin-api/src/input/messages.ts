import { type ClientMessage, eventMessage } from '@portalspace/protocol';
import type { EventMap } from '@portalspace/sdk';
import { chatMessage, type PlayerHandle } from '../entities/player.ts';
import type { Parts } from '../parts.ts';
import { use } from './use.ts';

/** What a player sends that is for plugins. */
export type PlayerMessage = ClientMessage<'command' | 'use' | 'action' | 'answer' | 'complete'>;

function chat({ core: { events, writes, engine } }: Parts, player: PlayerHandle, text: string): void {
  const event: EventMap['chat'] = { player, text, cancelled: false };
  events.queue('chat', event, () => {
    if (event.cancelled || typeof event.text !== 'string' || event.text === '') return;
    const message = chatMessage(player.name, event.text);
    writes.always(() => engine.broadcast(message));
  });
}

/** Call from a step. */
export function dispatch(parts: Parts, player: PlayerHandle, message: PlayerMessage): void {
  const { core, commands } = parts;
  switch (message.type) {
    case 'command':
      return message.text.startsWith('/') ? commands.run(player, message.text) : chat(parts, player, message.text);
    case 'use':
      return use(core, player, parts.directory.get(message.entityId));
    case 'action':
      return parts.actions.run(player, message.id, message);
    case 'answer':
      parts.dialogs.answer(player, message.id, message.choice ?? undefined);
      return parts.screens.answer(player, message.id, message.choice ?? undefined);
    case 'complete':
      return core.engine.send(player.id, eventMessage('completions', commands.complete(player, message.text)));
  }
}
