import { Assembly, type Piece } from './pieces.ts';

/** Both ends of a lane count from 0 again in each generation, and the higher generation wins. */
export type LanePacket =
  | { type: 'data'; generation: number; sequence: number; piece: Piece }
  | { type: 'ack'; generation: number; expected: number };

export interface LaneParts {
  post(packet: LanePacket): void;
  deliver(message: Uint8Array): void;
  /** Everything unacknowledged has been dropped, here or at the other end. */
  onBreak(reason: string): void;
}

interface Waiting {
  piece: Piece;
  /** On the last piece of a message. */
  settle?: (arrived: boolean) => void;
}

/** Far below the 64 MiB at which NATS cuts off a reader, and enough to fill a gigabit link that takes 30 ms there and back. */
const WINDOW_BYTES = 4 * 1024 * 1024;
const BACKLOG_BYTES_MAX = 256 * 1024 * 1024;
const RESEND_MS = 250;
/** A node or a broker that has acknowledged nothing for this long is given up. */
export const LANE_WAIT_MS = 30_000;

/** Messages in order and once, to and from one other node, over packets that may be lost. */
export class Lane {
  readonly #parts: LaneParts;
  #generation = 0;
  /** Not yet acknowledged. The first has the number `#base`, and the first `#sentCount` are on their way. */
  #waiting: Waiting[] = [];
  #base = 0;
  #sentCount = 0;
  #sentBytes = 0;
  #backlogBytes = 0;
  /** Resends since the last acknowledgement. While there are any, only the oldest piece is sent. */
  #resends = 0;
  #timer: NodeJS.Timeout | undefined;
  #expected = 0;
  #assembly = new Assembly();
  #owesAck = false;

  constructor(parts: LaneParts) {
    this.#parts = parts;
  }

  send(pieces: Piece[]): Promise<boolean> {
    if (this.#backlogBytes > BACKLOG_BYTES_MAX) this.break('too much was waiting for it');
    return new Promise((settle) => {
      for (const piece of pieces) {
        this.#waiting.push({ piece, settle: piece.following === 0 ? settle : undefined });
        this.#backlogBytes += piece.bytes.length;
      }
      this.#pump();
    });
  }

  receive(packet: LanePacket): void {
    if (packet.generation < this.#generation) return this.remind();
    if (packet.generation > this.#generation) this.#restart(packet.generation, 'it had given this node up');
    if (packet.type === 'ack') return this.#acknowledge(packet.expected);
    this.remind();
    if (packet.sequence !== this.#expected) return;
    this.#expected++;
    const message = this.#assembly.add(packet.piece);
    if (message) this.#parts.deliver(message);
  }

  /** Tells the other end where this one stands, from which it also learns of a break. */
  remind(): void {
    if (this.#owesAck) return;
    this.#owesAck = true;
    setImmediate(() => {
      this.#owesAck = false;
      this.#parts.post({ type: 'ack', generation: this.#generation, expected: this.#expected });
    });
  }

  break(reason: string): void {
    this.#restart(this.#generation + 1, reason);
    this.remind();
  }

  #restart(generation: number, reason: string): void {
    const dropped = this.#waiting;
    this.#generation = generation;
    this.#waiting = [];
    this.#assembly = new Assembly();
    this.#base = this.#expected = this.#backlogBytes = 0;
    this.#rewind();
    for (const { settle } of dropped) settle?.(false);
    this.#parts.onBreak(reason);
  }

  #rewind(): void {
    this.#sentCount = this.#sentBytes = this.#resends = 0;
    this.#stopTimer();
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #acknowledge(expected: number): void {
    if (expected <= this.#base) return;
    const arrived = this.#waiting.splice(0, expected - this.#base);
    const bytes = arrived.reduce((sum, { piece }) => sum + piece.bytes.length, 0);
    this.#base = expected;
    this.#backlogBytes -= bytes;
    this.#sentCount -= arrived.length;
    this.#sentBytes -= bytes;
    if (this.#resends > 0 || this.#sentCount < 0) this.#rewind();
    else this.#stopTimer();
    for (const { settle } of arrived) settle?.(true);
    this.#pump();
  }

  #post(at: number): void {
    const { piece } = this.#waiting[at];
    this.#parts.post({ type: 'data', generation: this.#generation, sequence: this.#base + at, piece });
  }

  #pump(): void {
    while (this.#resends === 0 && this.#sentCount < this.#waiting.length && this.#sentBytes < WINDOW_BYTES) {
      this.#sentBytes += this.#waiting[this.#sentCount].piece.bytes.length;
      this.#post(this.#sentCount++);
    }
    if (this.#waiting.length > 0) this.#timer ??= setTimeout(() => this.#resend(), RESEND_MS).unref();
  }

  #resend(): void {
    if (++this.#resends * RESEND_MS > LANE_WAIT_MS) return this.break('it has not answered');
    this.#post(0);
    this.#timer!.refresh();
  }
}
