import { type Rate, RateLimit } from '@portalspace/accounts/rate-limit';
import { type ClientMessage, clientMessages } from '@portalspace/protocol';

/** A pasted page gets through. After that it is still faster than anyone types. */
export const CHAT_RATE = { perSecond: 5, burst: 150 };
/** In bytes. A walking player uses a sixtieth of it, and the burst holds a full burst of the longest commands. */
export const BYTE_RATE = { perSecond: 128 * 1024, burst: 1024 * 1024 };
/** A frame counts as at least this many bytes, since an empty one costs about as much to handle. */
const FRAME_BYTES_MIN = 64;
export const TOO_FAST = 'You are sending lines too fast, so some were dropped. Wait a moment.';

type Line = ClientMessage<'command' | 'speak'>;

export const isLine = (message: ClientMessage): message is Line =>
  message.type === 'command' || message.type === 'speak';

/** The chat and commands that one client may still send, at `share` times the usual rates. */
export class LineAllowance {
  readonly #commands: RateLimit;
  readonly #chat: RateLimit;
  readonly #addressChat: RateLimit | undefined;

  constructor(nowMs: number, share: number, addressChat?: RateLimit) {
    const limitOf = ({ perSecond, burst }: Rate): RateLimit =>
      new RateLimit({ perSecond: share * perSecond, burst: share * burst }, nowMs);
    this.#commands = limitOf(clientMessages.command.rate);
    this.#chat = limitOf(CHAT_RATE);
    this.#addressChat = addressChat;
  }

  take({ type, text }: Line, nowMs: number): boolean {
    if (type === 'command' && text.trimStart().startsWith('/')) return this.#commands.take(nowMs);
    return this.#chat.take(nowMs) && (this.#addressChat?.take(nowMs) ?? true);
  }
}

/** What one socket may still send. A person can overdo lines by accident, so those are only dropped. */
export class Allowance {
  readonly #bytes: RateLimit;
  readonly #byType: Record<string, RateLimit>;
  /** The main process holds lines to their exact rates, wherever the socket is. This spares it most of a flood. */
  readonly #lines: LineAllowance;

  constructor(nowMs: number) {
    this.#bytes = new RateLimit(BYTE_RATE, nowMs);
    this.#byType = Object.fromEntries(
      Object.entries(clientMessages).map(([type, { rate }]) => [type, new RateLimit(rate, nowMs)]),
    );
    this.#lines = new LineAllowance(nowMs, 2);
  }

  takeFrame(bytes: number, nowMs: number): boolean {
    return this.#bytes.take(nowMs, Math.max(bytes, FRAME_BYTES_MIN));
  }

  takeMessage(message: ClientMessage, nowMs: number): 'pass' | 'drop' | 'disconnect' {
    if (isLine(message)) return this.#lines.take(message, nowMs) ? 'pass' : 'drop';
    return this.#byType[message.type].take(nowMs) ? 'pass' : 'disconnect';
  }
}
