import { Packr } from 'msgpackr';

// The reliable lane carries batches. A batch is one flat msgpack array, in which each op is followed by its fields.

/** From the owner. Messages travel as a frame of the client's protocol. */
export const Down = {
  /** scene, world's id, keyframe */
  keyframe: 0,
  /** scene, and the number of the `StreamFrame` that takes it one tick on */
  tick: 1,
  /** scene: no seat watches it any more */
  forget: 2,
  /** seat, scene, player's id */
  watch: 3,
  /** seat, ack: a snapshot and nothing else, which is what most seats get on most ticks */
  snapshot: 4,
  /** seat, ack, eye, messages before the snapshot, messages after it */
  view: 5,
  /** seat, messages */
  send: 6,
  /** seat, messages */
  cross: 7,
  /** seat, code, message */
  close: 8,
  /** seat, note */
  release: 9,
} as const;

/** From the edge. */
export const Up = {
  /** seat, ticket */
  seat: 0,
  /** seat, and the seven fields of an input */
  input: 1,
  /** seat, any other message */
  message: 2,
  /** seat: it has heard a `cross`, so what follows is not meant for the world before it */
  crossed: 3,
  /** seat, how */
  end: 4,
  /** scene: a frame was lost, so it needs a keyframe */
  missed: 5,
} as const;

/** A message of the stream lane. Frames are numbered over all of a channel's scenes. */
export type StreamFrame = [number: number, delta: Uint8Array];

const packr = new Packr({ useRecords: false });
export const pack = (values: unknown[]): Uint8Array => packr.pack(values);
export const unpack = <Values extends unknown[]>(bytes: Uint8Array): Values => packr.unpack(bytes) as Values;

/** Reads a batch. Both ends are the same version of the server, so nothing is checked. */
export class BatchReader {
  readonly values: unknown[];
  at = 0;

  constructor(bytes: Uint8Array) {
    this.values = unpack(bytes);
  }

  get isDone(): boolean {
    return this.at >= this.values.length;
  }

  next<Value = number>(): Value {
    return this.values[this.at++] as Value;
  }
}
