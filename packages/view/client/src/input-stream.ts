import {
  type ClientMessage,
  completeIntent,
  DELAY_STEPS_PER_TICK,
  type Intent,
  packIntent,
  TICKS_PER_SECOND,
  unwrapCounter,
} from '@portalspace/protocol';
import { clamp } from '@portalspace/space';
import type { Input } from './session-types.ts';

/** With three seconds unconfirmed the link has stalled. The player stands still rather than run further ahead. */
const UNCONFIRMED_MAX = 3 * TICKS_PER_SECOND;

/** Turns the input that is being held into one numbered message a tick. */
export class InputStream {
  #held: Intent = completeIntent({}, 0);
  /** A tap that begins and ends between two ticks still counts. */
  #jumpOwed = false;
  #sequence = 0;
  #ack = 0;

  /** How many inputs the server has yet to confirm. */
  get unconfirmed(): number {
    return this.#sequence - this.#ack;
  }

  set(input: Input): void {
    this.#held = completeIntent(input, this.#held.heading);
    this.#jumpOwed ||= this.#held.jump;
  }

  /** The deck that the player stands on has turned them. */
  turn(degrees: number): void {
    this.#held.heading = (this.#held.heading + degrees + 360) % 360;
  }

  /** For a new connection. */
  restart(): void {
    this.#sequence = this.#ack = 0;
  }

  confirm(
    message: { type: 'snapshot'; ack: number } | { type: 'self'; ack: number; placedHeading: number | undefined },
  ): void {
    this.#ack = message.type === 'self' ? message.ack : unwrapCounter(message.ack, this.#ack);
    // While the player is steering, their own heading wins.
    const steering = this.#held.forward !== 0 || this.#held.strafe !== 0;
    if (message.type === 'self' && message.placedHeading !== undefined && !steering)
      this.#held.heading = message.placedHeading;
  }

  next(seenTick: number, delayTicks: number): ClientMessage<'input'> | undefined {
    if (this.unconfirmed >= UNCONFIRMED_MAX) return undefined;
    const intent = packIntent({ ...this.#held, jump: this.#held.jump || this.#jumpOwed });
    this.#jumpOwed = false;
    const delay = clamp(Math.round(delayTicks * DELAY_STEPS_PER_TICK), 0, 0xff);
    return { type: 'input', sequence: ++this.#sequence, ...intent, seenTick, delay };
  }
}
