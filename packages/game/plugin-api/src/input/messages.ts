import type { EventBus, Runner } from '@portalspace/plugin-host';
import { type ClientMessage, eventMessage } from '@portalspace/protocol';
import type { Engine } from '../engine.ts';
import type { Directory } from '../entities/directory.ts';
import type { PlayerHandle } from '../entities/player.ts';
import type { FittingRoom } from '../outfits/fitting.ts';
import type { ChatRooms } from '../ui/chat.ts';
import type { Dialogs } from '../ui/dialogs.ts';
import type { Screens } from '../ui/screens.ts';
import type { Actions } from './actions.ts';
import type { Commands } from './commands.ts';
import { use } from './use.ts';

/** What a player sends that is for plugins. */
export type PlayerMessage = ClientMessage<
  'command' | 'use' | 'action' | 'answer' | 'complete' | 'speak' | 'fill' | 'dress'
>;

interface Needs {
  engine: Pick<Engine, 'sim' | 'send'>;
  runner: Runner;
  events: EventBus;
  chat: ChatRooms;
  directory: Directory;
  commands: Commands;
  actions: Actions;
  dialogs: Dialogs;
  screens: Screens;
  fitting: FittingRoom;
}

/** Keeps what players send until the plugins' phase of a tick, and then hands each message to its service. */
export class Messages {
  readonly #needs: Needs;
  /** Each connection's rate limit bounds it. */
  readonly #waiting: { playerId: number; message: PlayerMessage }[] = [];

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  receive(playerId: number, message: PlayerMessage): void {
    this.#waiting.push({ playerId, message });
  }

  /** The player is back on a new connection, which has been shown nothing. */
  resumed(playerId: number): void {
    const { runner, events, directory, screens, actions, dialogs } = this.#needs;
    runner.later(() => {
      const player = directory.players.get(playerId);
      if (!player) return;
      dialogs.dismiss(player);
      screens.reset(player);
      actions.reset(player);
      this.#needs.fitting.resume(player);
      events.queue('playerResumed', player);
    });
  }

  /** Queues a step for each message that is waiting. */
  update(): void {
    const { runner, directory } = this.#needs;
    for (const { playerId, message } of this.#waiting.splice(0)) {
      runner.later(() => {
        const player = directory.players.get(playerId);
        if (player) this.#dispatch(player, message);
      });
    }
  }

  #dispatch(player: PlayerHandle, message: PlayerMessage): void {
    const { engine, directory, commands, actions, dialogs, screens, chat } = this.#needs;
    switch (message.type) {
      case 'command':
        return message.text.startsWith('/') ? commands.run(player, message.text) : chat.hear(player, message.text);
      case 'speak':
        return chat.hear(player, message.text, message.channel);
      case 'fill':
        return screens.fill(player, message);
      case 'dress':
        return this.#needs.fitting.receive(player, message.outfit ?? undefined);
      case 'use':
        return use(this.#needs, player, directory.get(message.entityId));
      case 'action':
        return actions.run(player, message.id, message);
      case 'answer':
        dialogs.answer(player, message.id, message.choice ?? undefined);
        return screens.answer(player, message.id, message.choice ?? undefined);
      case 'complete':
        return engine.send(player.id, eventMessage('completions', commands.complete(player, message.text)));
    }
  }
}
