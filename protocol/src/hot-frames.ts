import type { Shape } from './fields.ts';
import { type ClientMessage, clientMessages, type ServerMessage, serverMessages } from './messages.ts';

// The msgpack of the few messages that make up nearly all traffic, read and written by hand. frames.ts gives the same results.

const Type = { array: 0x90, array16: 0xdc, array32: 0xdd, bin8: 0xc4, uint8: 0xcc, int8: 0xd0 } as const;
const SLAB_BYTES = 16 * 1024;
/** Of a frame, a `snapshot` or a `despawn`. */
const HEADER_BYTES_MAX = 9;

/** Frames are cut from one slab after another, so that each stays as it is for as long as anyone holds it. */
export function createServerEncoder(
  encodeOne: (message: ServerMessage) => Uint8Array,
): (messages: readonly ServerMessage[]) => Uint8Array {
  const spawns = new WeakMap<ServerMessage, Uint8Array>();
  let slab = new Uint8Array(0);
  let start = 0;
  let at = 0;

  function reserve(bytes: number): void {
    if (at + bytes <= slab.length) return;
    const larger = new Uint8Array(Math.max(SLAB_BYTES, 2 * (at - start + bytes)));
    larger.set(slab.subarray(start, at));
    slab = larger;
    at -= start;
    start = 0;
  }

  /** `type` is that of the one-byte form. Those of two and four bytes follow it. */
  function putSized(type: number, value: number): void {
    const size = value < 0x100 ? 0 : value < 0x10000 ? 1 : 2;
    slab[at++] = type + size;
    for (let shift = (8 << size) - 8; shift >= 0; shift -= 8) slab[at++] = value >>> shift;
  }

  function putBytes(bytes: Uint8Array): void {
    reserve(bytes.length);
    slab.set(bytes, at);
    at += bytes.length;
  }

  function putMessage(message: ServerMessage): void {
    reserve(HEADER_BYTES_MAX);
    if (message.type === 'snapshot') {
      slab[at++] = Type.array + (message.parameters ? 5 : 4);
      slab[at++] = serverMessages.snapshot.id;
      slab[at++] = message.tick;
      slab[at++] = message.ack;
      putSized(Type.bin8, message.bits.length);
      putBytes(message.bits);
      if (!message.parameters) return;
      reserve(HEADER_BYTES_MAX);
      putSized(Type.bin8, message.parameters.length);
      putBytes(message.parameters);
    } else if (message.type === 'despawn') {
      slab[at++] = Type.array + 2;
      slab[at++] = serverMessages.despawn.id;
      if (message.entityId < 0x80) slab[at++] = message.entityId;
      else putSized(Type.uint8, message.entityId);
    } else if (message.type === 'spawn') {
      let bytes = spawns.get(message);
      if (!bytes) spawns.set(message, (bytes = new Uint8Array(encodeOne(message))));
      putBytes(bytes);
    } else putBytes(encodeOne(message));
  }

  return (messages) => {
    const { length } = messages;
    start = at;
    reserve(HEADER_BYTES_MAX);
    if (length < 16) slab[at++] = Type.array + length;
    else {
      slab[at++] = length < 0x10000 ? Type.array16 : Type.array32;
      for (let shift = length < 0x10000 ? 8 : 24; shift >= 0; shift -= 8) slab[at++] = length >>> shift;
    }
    for (let i = 0; i < length; i++) putMessage(messages[i]);
    return slab.subarray(start, at);
  };
}

const INPUT_FIELDS = Object.values(clientMessages.input.fields) as Extract<Shape, { kind: 'int' }>[];
const values = INPUT_FIELDS.map(() => 0);

/** The messages of a frame that holds a few sound inputs and nothing else. Any other frame gives nothing. */
export function readInputs(frame: Uint8Array): ClientMessage[] | undefined {
  const count = frame[0] - Type.array;
  if (!(count >= 1 && count <= 15)) return undefined;
  const messages: ClientMessage[] = [];
  let at = 1;
  while (messages.length < count) {
    if (frame[at++] !== Type.array + 1 + values.length || frame[at++] !== clientMessages.input.id) return undefined;
    for (let i = 0; i < values.length; i++) {
      const type = frame[at++];
      let value = NaN;
      if (type < 0x80) value = type;
      else if (type >= 0xe0) value = type - 0x100;
      else if (type === Type.int8) value = (frame[at++] << 24) >> 24;
      else if (type >= Type.uint8 && type <= Type.uint8 + 2) {
        value = 0;
        for (let left = 1 << (type - Type.uint8); left > 0; left--) value = 256 * value + frame[at++];
      }
      if (!(value >= INPUT_FIELDS[i].min && value <= INPUT_FIELDS[i].max)) return undefined;
      values[i] = value;
    }
    messages.push(inputOf(values, 0));
  }
  return at === frame.length ? messages : undefined;
}

/** From the fields of an input, in their order. */
export const inputOf = (fields: readonly number[], at: number): ClientMessage<'input'> => ({
  type: 'input',
  sequence: fields[at],
  forward: fields[at + 1],
  strafe: fields[at + 2],
  heading: fields[at + 3],
  buttons: fields[at + 4],
  seenTick: fields[at + 5],
  delay: fields[at + 6],
});
