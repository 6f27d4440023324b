import { type ClientMessage, FAR_PERIOD_TICKS, type ServerMessage, unwrapCounter } from '@portalspace/protocol';
import type { Position } from '@portalspace/space';
import { InputStream } from './input-stream.ts';

/**
 * A player that costs the server what a real one does, and its own process next to nothing: it sends real inputs and
 * echoes real ticks, but leaves the snapshots unread. It has no socket and no timer.
 */
export class LoadBot {
  readonly inputs = new InputStream();
  /** From the server, twice a second. */
  position: Position | undefined;
  snapshots = 0;
  /** The id of the world that it is in. */
  world = '';
  #tick = 0;
  #unanswered = 0;

  receive(messages: readonly ServerMessage[]): void {
    for (const message of messages) {
      if (message.type === 'welcome' || message.type === 'world') this.world = message.world.id ?? '';
      if (message.type === 'world') {
        this.inputs.restart();
        this.#unanswered++;
      }
      if (message.type === 'keyframe') this.#tick = message.tick;
      if (message.type === 'self') this.position = message;
      if (message.type === 'self' || message.type === 'snapshot') this.inputs.confirm(message);
      if (message.type !== 'snapshot') continue;
      this.#tick = unwrapCounter(message.tick, this.#tick);
      this.snapshots++;
    }
  }

  /** What to send on this tick. Call it only once `position` is known. */
  step(): ClientMessage {
    if (this.#unanswered > 0) {
      this.#unanswered--;
      return { type: 'entered' };
    }
    return this.inputs.next(this.#tick, FAR_PERIOD_TICKS) ?? { type: 'seen', seenTick: this.#tick };
  }
}
