import { Packr } from 'msgpackr';
import { accepts } from './fields.ts';
import { clientMessages, type MessageOf, type MessageRow, PROTOCOL_VERSION, serverMessages } from './messages.ts';
import { createServerEncoder, readInputs } from './hot-frames.ts';
import { isPlainMsgpack } from './scan.ts';

/** Twice the longest chat line in the widest script. */
export const CLIENT_FRAME_BYTES_MAX = 4096;
const CLIENT_FRAME_DEPTH_MAX = 8;
const SERVER_FRAME_DEPTH_MAX = 32;

export type Decoded<Message> =
  | { ok: true; messages: Message[] }
  | { ok: false; code: 'malformed' | 'wrong_version'; message: string };

export interface FrameCodec<Message> {
  encode(messages: readonly Message[]): Uint8Array;
  /** Never throws. Binary fields share memory with the frame. */
  decode(frame: Uint8Array): Decoded<Message>;
  /** One message, as it lies in a frame. */
  encodeOne(message: Message): Uint8Array;
  /** For a frame that this program made, so nothing is checked. */
  decodeOwn(frame: Uint8Array): Message[];
}

const packr = new Packr({
  useRecords: false,
  structuredClone: false,
  moreTypes: false,
  mapsAsObjects: true,
  encodeUndefinedAsNil: true,
  variableMapSize: true,
});

const malformed = (message: string): Decoded<never> => ({ ok: false, code: 'malformed', message });

function unpackPlain(frame: Uint8Array, depthMax: number): unknown {
  try {
    return isPlainMsgpack(frame, depthMax) ? packr.unpack(frame) : undefined;
  } catch {
    return undefined; // such as a map whose key is itself a map
  }
}

/** A frame is an array of messages, and a message an array of its id and its fields. Further fields are ignored. */
function createCodec<Table extends Record<string, MessageRow>>(
  table: Table,
  depthMax: number,
  unknownIds: 'skip' | 'refuse',
): FrameCodec<MessageOf<Table>> {
  const rows = Object.entries(table).map(([type, { id, fields, isTerse }]) => ({
    type,
    id,
    isTerse,
    names: Object.keys(fields),
    fields: Object.values(fields),
  }));
  const byId = new Map<unknown, (typeof rows)[number]>(rows.map((row) => [row.id, row]));
  const byType = Object.fromEntries(rows.map((row) => [row.type, row]));

  function toArray(message: Record<string, unknown>): unknown[] {
    const { id, names, isTerse } = byType[message.type as string];
    // oxlint-disable-next-line unicorn/no-new-array -- pushing would allocate room for 17, for each message of each tick
    const values = new Array<unknown>(names.length + 1);
    values[0] = id;
    for (let i = 0; i < names.length; i++) values[i + 1] = message[names[i]];
    if (isTerse && values.at(-1) === undefined) values.pop();
    return values;
  }

  function decode(frame: Uint8Array): Decoded<MessageOf<Table>> {
    const items = unpackPlain(frame, depthMax);
    if (!Array.isArray(items) || items.length === 0) return malformed('The frame is not a msgpack array of messages.');
    const messages: MessageOf<Table>[] = [];
    for (const item of items as unknown[]) {
      if (!Array.isArray(item)) return malformed('A message is not an array.');
      const row = byId.get(item[0]);
      if (!row && unknownIds === 'skip') continue;
      if (!row) return malformed('A message has an unknown id.');
      // Checked first, since another version may lay out the rest differently.
      if (row.names[0] === 'version' && Number.isInteger(item[1]) && item[1] !== PROTOCOL_VERSION) {
        const message = `Protocol version ${item[1]} met version ${PROTOCOL_VERSION}. Reload the page, or update the client.`;
        return { ok: false, code: 'wrong_version', message };
      }
      for (let i = 0; i < row.names.length; i++) {
        if (!accepts(row.fields[i], item[i + 1]))
          return malformed(`The ${row.type} message has a bad ${row.names[i]}.`);
      }
      messages.push(fromArray(item));
    }
    return { ok: true, messages };
  }

  function fromArray(item: unknown[]): MessageOf<Table> {
    const { type, names } = byId.get(item[0])!;
    const message: Record<string, unknown> = { type };
    for (let i = 0; i < names.length; i++) message[names[i]] = item[i + 1] ?? undefined;
    return message as MessageOf<Table>;
  }

  return {
    encode: (messages) => packr.pack(messages.map(toArray)),
    decode,
    encodeOne: (message) => packr.pack(toArray(message)),
    decodeOwn: (frame) => (packr.unpack(frame) as unknown[][]).map(fromArray),
  };
}

const clientCodec = createCodec(clientMessages, CLIENT_FRAME_DEPTH_MAX, 'refuse');
const serverCodec = createCodec(serverMessages, SERVER_FRAME_DEPTH_MAX, 'skip');

/** What a client sends. */
export const clientFrames: typeof clientCodec = {
  ...clientCodec,
  decode(frame) {
    const messages = readInputs(frame);
    return messages ? { ok: true, messages } : clientCodec.decode(frame);
  },
};
/** What the server sends. A `spawn` is encoded only once, so it must not change after it has been sent. */
export const serverFrames: typeof serverCodec = { ...serverCodec, encode: createServerEncoder(serverCodec.encodeOne) };
