import { RateLimit } from '@portalspace/accounts';
import { type ClientMessage, clientMessages } from '@portalspace/protocol';

/** A pasted page gets through. After that it is still faster than anyone types. */
export const CHAT_RATE = { perSecond: 5, burst: 150 };
/** In bytes. A walking player uses a sixtieth of it, and the burst holds a full burst of the longest commands. */
export const BYTE_RATE = { perSecond: 128 * 1024, burst: 1024 * 1024 };
/** A frame counts as at least this many bytes, since an empty one costs about as much to handle. */
const FRAME_BYTES_MIN = 64;
/** Someone whose lines are dropped is told once, and again only after they have kept to the rate for this long. */
const NOTICE_QUIET_MS = 10_000;

/** `warn` is a `drop` that the sender should hear of. */
export type Ruling = 'pass' | 'drop' | 'warn' | 'disconnect';

/** What one connection may still send. A person can overdo lines by accident, so those are only dropped. */
export class Allowance {
  readonly #bytes: RateLimit;
  readonly #byType: Record<string, RateLimit>;
  readonly #chat: RateLimit;
  readonly #addressChat: RateLimit | undefined;
  #droppedMs = -Infinity;

  constructor(nowMs: number, addressChat?: RateLimit) {
    this.#bytes = new RateLimit(BYTE_RATE, nowMs);
    this.#byType = Object.fromEntries(
      Object.entries(clientMessages).map(([type, { rate }]) => [type, new RateLimit(rate, nowMs)]),
    );
    this.#chat = new RateLimit(CHAT_RATE, nowMs);
    this.#addressChat = addressChat;
  }

  takeFrame(bytes: number, nowMs: number): boolean {
    return this.#bytes.take(nowMs, Math.max(bytes, FRAME_BYTES_MIN));
  }

  takeMessage(message: ClientMessage, nowMs: number): Ruling {
    if (message.type !== 'command' && message.type !== 'speak')
      return this.#byType[message.type].take(nowMs) ? 'pass' : 'disconnect';
    const allowed =
      message.type === 'command' && message.text.trimStart().startsWith('/')
        ? this.#byType.command.take(nowMs)
        : this.#chat.take(nowMs) && (this.#addressChat?.take(nowMs) ?? true);
    if (allowed) return 'pass';
    const isNews = nowMs - this.#droppedMs > NOTICE_QUIET_MS;
    this.#droppedMs = nowMs;
    return isNews ? 'warn' : 'drop';
  }
}
