import { RateLimit } from '@portalspace/accounts/rate-limit';
import { type ClientMessage, clientMessages, eventMessage } from '@portalspace/protocol';
import type { Connection } from '@portalspace/runtime';
import type { SocketTraffic } from './traffic.ts';

/** A pasted page gets through. After that it is still faster than anyone types. */
export const CHAT_RATE = { perSecond: 5, burst: 150 };
/** In bytes. A walking player uses a sixtieth of it, and the burst holds a full burst of the longest commands. */
export const BYTE_RATE = { perSecond: 128 * 1024, burst: 1024 * 1024 };
/** A frame counts as at least this many bytes, since an empty one costs about as much to handle. */
const FRAME_BYTES_MIN = 64;
/** Someone whose lines are dropped is told once, and again only after they have kept to the rate for this long. */
const NOTICE_QUIET_MS = 10_000;
const TOO_FAST = 'You are sending lines too fast, so some were dropped. Wait a moment.';

export const isChat = (message: ClientMessage): boolean =>
  message.type === 'speak' || (message.type === 'command' && !message.text.trimStart().startsWith('/'));

/** What one connection may still send. A person can overdo lines by accident, so those are only dropped. */
export class Allowance {
  readonly #bytes: RateLimit;
  readonly #byType: Record<string, RateLimit>;
  readonly #chat: RateLimit;

  constructor(nowMs: number) {
    this.#bytes = new RateLimit(BYTE_RATE, nowMs);
    this.#byType = Object.fromEntries(
      Object.entries(clientMessages).map(([type, { rate }]) => [type, new RateLimit(rate, nowMs)]),
    );
    this.#chat = new RateLimit(CHAT_RATE, nowMs);
  }

  takeFrame(bytes: number, nowMs: number): boolean {
    return this.#bytes.take(nowMs, Math.max(bytes, FRAME_BYTES_MIN));
  }

  takeMessage(message: ClientMessage, nowMs: number): 'pass' | 'drop' | 'disconnect' {
    if ((isChat(message) ? this.#chat : this.#byType[message.type]).take(nowMs)) return 'pass';
    return message.type === 'command' || message.type === 'speak' ? 'drop' : 'disconnect';
  }
}

/** Returns a function to call for each line of one client that is dropped. */
export function reportDrops(traffic: SocketTraffic, address: string): (sender: Pick<Connection, 'post'>) => void {
  let droppedMs = -Infinity;
  return (sender) => {
    const nowMs = performance.now();
    traffic.refuse('line_dropped', address, TOO_FAST);
    if (nowMs - droppedMs > NOTICE_QUIET_MS) sender.post(eventMessage('chat', { from: '', text: TOO_FAST }));
    droppedMs = nowMs;
  };
}
