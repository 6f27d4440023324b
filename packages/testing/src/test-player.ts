import { accepts, completeIntent, events, type Intent, packIntent } from '@portalspace/protocol';
import type { Connection, Link, Runtime } from '@portalspace/runtime';
import type { Position } from '@portalspace/sdk';
import { positionOf } from '@portalspace/sim';

export interface TestPlayer {
  readonly id: number;
  readonly name: string;
  /** The server's own, as of the last tick. */
  readonly position: Position;
  /** The text of every chat line that this player has received, oldest first. */
  readonly messages: string[];
  /** Held until the next call, and sent on every tick. A field that is left out is 0 or false, except `heading`. */
  setInput(input: { forward?: number; strafe?: number; heading?: number; run?: boolean; jump?: boolean }): void;
  /** Chat, or a command if it starts with a slash. It takes effect on the next tick. */
  say(text: string): void;
  /** Disconnects, as of the next tick. */
  leave(): void;
}

/** A link that keeps the text of each chat line. */
export function chatCollector(messages: string[]): Link {
  return {
    send(frame) {
      for (const message of frame) {
        if (message.type === 'event' && message.name === 'chat' && accepts(events.chat, message.data))
          messages.push(message.data.text);
      }
    },
    close: (_code, message) => messages.push(message),
  };
}

/** `sendInput` does what a client does on each of its ticks. */
export function createTestPlayer(
  { sim }: Runtime,
  connection: Connection,
  name: string,
  messages: string[],
): { player: TestPlayer; sendInput(): void } {
  const id = connection.entityId!;
  const slot = sim.slots.get(id)!;
  let held: Intent = completeIntent({}, sim.components.Transform.heading[slot]);
  let sequence = 0;
  let leftAt: Position | undefined;
  const player: TestPlayer = {
    id,
    name,
    messages,
    get position() {
      return leftAt ?? positionOf(sim, slot);
    },
    setInput(input) {
      held = completeIntent(input, held.heading);
    },
    say: (text) => connection.receive({ type: 'command', text }),
    leave() {
      leftAt = player.position;
      connection.end('left');
    },
  };
  const sendInput = (): void =>
    connection.receive({ type: 'input', sequence: ++sequence, ...packIntent(held), seenTick: sim.tick, delay: 0 });
  return { player, sendInput };
}
