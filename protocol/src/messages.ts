import { SEATS_MAX, WHEELS_MAX } from '@portalspace/sdk/vehicles';
import {
  anything,
  bool,
  bytes,
  type Field,
  type Fields,
  float,
  int,
  list,
  object,
  optional,
  text,
  uint32,
  type Values,
} from './fields.ts';
import { walkerWireFields } from './motor-fields.ts';
import { attire, outfitEvents } from './outfits.ts';
import { FIELD_ID_LENGTH_MAX, FIELD_LENGTH_MAX, look, uiEvents } from './ui.ts';

/** Raised only for a change that an older client cannot skip over. New messages and new trailing fields are not such. */
export const PROTOCOL_VERSION = 1;
export const TICKS_PER_SECOND = 30;
/** Relative to the page. */
export const SOCKET_PATH = 'socket';
export const ASSETS_PATH = 'assets';
/** Carries the invite, percent-encoded, on requests for assets. */
export const INVITE_HEADER = 'x-portalspace-invite';
/** Carries the id of the world that a request for the map or of build mode is about. */
export const WORLD_HEADER = 'x-portalspace-world';
export const LINE_LENGTH_MAX = 500;
export const NAME_LENGTH_MAX = 32;

/** Inputs travel as integers, and both sides move by the rounded values. */
export const AXIS_STEPS = 100;
export const HEADING_STEPS_PER_DEGREE = 100;
export const DELAY_STEPS_PER_TICK = 4;
export const ROTATION_STEPS = 32767;
/** Others see a vehicle's throttle and steering this coarsely. */
export const LEVER_STEPS = 4;
export const Button = { run: 1, jump: 2, raise: 4, lower: 8, dive: 16 } as const;
/** A snapshot carries its tick and the acknowledged input modulo this, which keeps each to one byte. */
export const COUNTER_MODULUS = 128;

export interface MessageRow {
  readonly id: number;
  /** In the order in which they are sent. */
  readonly fields: Fields;
  /** Its last field is left off when it is absent, which saves the byte of a nil. */
  readonly isTerse?: boolean;
}

export interface ClientMessageRow extends MessageRow {
  /** A connection may keep up `perSecond`, and send `burst` at once, as it will after a stall. */
  readonly rate: { readonly perSecond: number; readonly burst: number };
}

const metres = float(-1e9, 1e9);
const wholeMetres = int(-1e9, 1e9);
const position = { x: metres, y: metres, z: metres, cell: uint32 };
const chunkKey = int(0, 2 ** 38);
/** An empty revision is the ground as the dats have it. */
const revisions = list(object({ id: chunkKey, revision: text(64) }), 0x10000);
/** What a client needs to know of a world. */
const world = object({
  name: text(256),
  spawn: object(position),
  revision: text(64),
  bundledRevision: text(64),
  bundledModels: list(object({ name: text(256), id: uint32 }), 0xffff),
  /** Those whose ground builders have changed. */
  landblocks: optional(revisions),
  /** What kind of world it is, with whatever a client needs to make the same chunks. */
  source: optional(anything),
  bounds: optional(object({ minX: metres, minY: metres, maxX: metres, maxY: metres })),
  id: optional(text(256)),
  /** The id of the game's first world. */
  home: optional(text(256)),
});
const axis = int(-AXIS_STEPS, AXIS_STEPS);
const lever = int(-LEVER_STEPS, LEVER_STEPS);
const everyTick = { perSecond: 4 * TICKS_PER_SECOND, burst: 20 * TICKS_PER_SECOND };
/** Above the rate at which a held key repeats. */
const byHand = { perSecond: 60, burst: 200 };
const occasional = { perSecond: 20, burst: 200 };

export const clientMessages = {
  hello: {
    id: 0,
    rate: { perSecond: 0, burst: 1 },
    fields: {
      version: uint32,
      name: optional(text(256)),
      invite: optional(text(256)),
      token: optional(text(256)),
      /** The client needs time to draw a new place, and sends `ready` each time that it has. */
      loads: optional(bool),
      /** The id of the world that a spectator wants to see. */
      world: optional(text(256)),
    },
  },
  input: {
    id: 1,
    rate: everyTick,
    fields: {
      sequence: uint32,
      forward: axis,
      strafe: axis,
      heading: int(0, 360 * HEADING_STEPS_PER_DEGREE - 1),
      buttons: int(0, 0xff),
      seenTick: uint32,
      delay: int(0, 0xff),
    },
  },
  command: { id: 2, rate: { perSecond: 100, burst: 500 }, fields: { text: text(LINE_LENGTH_MAX) } },
  seen: { id: 3, rate: everyTick, fields: { seenTick: uint32 } },
  view: { id: 4, rate: occasional, fields: position },
  away: { id: 5, rate: occasional, fields: { away: bool } },
  ping: { id: 6, rate: occasional, fields: { nonce: uint32 } },
  /** Takes up an entity's prompt. The server checks reach and line of sight. */
  use: { id: 7, rate: byHand, fields: { entityId: uint32 } },
  /** An action key was pressed. x, y and z are the direction in which the player aims, from their eyes. */
  action: { id: 8, rate: byHand, fields: { id: text(256), x: float(-1, 1), y: float(-1, 1), z: float(-1, 1) } },
  /** For the panel or dialog with this id: the id of what was pressed, or none if it was closed. */
  answer: { id: 9, rate: byHand, fields: { id: text(256), choice: optional(text(256)) } },
  /** Asks how the command being typed could go on. The `completions` event answers. */
  complete: { id: 10, rate: byHand, fields: { text: text(LINE_LENGTH_MAX) } },
  /** The player can now see where the server had put them, as of the snapshot of this tick. */
  ready: { id: 11, rate: everyTick, fields: { seenTick: uint32 } },
  /** Answers each `world`. What the client sent between the two was meant for the world that it has left. */
  entered: { id: 12, rate: everyTick, fields: {} },
  /** A line of chat for one of the player's channels. */
  speak: { id: 14, rate: { perSecond: 100, burst: 500 }, fields: { channel: text(32), text: text(LINE_LENGTH_MAX) } },
  /** The text of one field of the panel with this id. The `last` of them submits the panel. */
  fill: {
    id: 15,
    rate: byHand,
    fields: { id: text(256), field: text(FIELD_ID_LENGTH_MAX), text: text(FIELD_LENGTH_MAX), last: bool },
  },
  /** Replaces the outfit that the player has chosen. Without one, it asks for a `wardrobe` event. */
  dress: { id: 20, rate: { perSecond: 2, burst: 30 }, fields: { outfit: optional(attire) } },
} as const satisfies Record<string, ClientMessageRow>;

export const serverMessages = {
  welcome: {
    id: 0,
    fields: {
      version: uint32,
      entityId: optional(uint32),
      token: text(256),
      /** The world's clock at tick 0. */
      epochSeconds: float(-1e12, 1e12),
      world,
    },
  },
  snapshot: {
    id: 1,
    isTerse: true,
    fields: {
      tick: int(0, COUNTER_MODULUS - 1),
      ack: int(0, COUNTER_MODULUS - 1),
      bits: bytes,
      /** Changes to the parameters of animation trees. */
      parameters: optional(bytes),
    },
  },
  keyframe: { id: 2, fields: { tick: uint32 } },
  /** Sent again, for an entity that the client knows, whenever one of its fields changes. */
  spawn: {
    id: 3,
    fields: {
      entityId: uint32,
      kind: text(64),
      name: text(256),
      model: text(4096),
      /** w, x, y, z at heading 0, in `ROTATION_STEPS`. The heading in each snapshot turns it about z. */
      rotation: list(int(-ROTATION_STEPS, ROTATION_STEPS), 4, 4),
      scale: float(0, 1e6),
      look: optional(look),
    },
  },
  despawn: { id: 4, fields: { entityId: uint32 } },
  self: {
    id: 5,
    isTerse: true,
    fields: {
      ack: uint32,
      ...position,
      ...walkerWireFields.first,
      /** Present when the server has put the player somewhere: the heading to take up. */
      placedHeading: optional(float(0, 360)),
      ...walkerWireFields.later,
    },
  },
  event: { id: 6, fields: { name: text(64), data: anything } },
  pong: { id: 7, fields: { nonce: uint32 } },
  goodbye: { id: 8, fields: { code: text(64), message: text(1024) } },
  /** The coordinates in snapshots wrap around, and stand for those nearest to this point. A keyframe puts it at zero. */
  origin: { id: 9, fields: { x: wholeMetres, y: wholeMetres, z: wholeMetres } },
  /** For entities that are tilted, as of the snapshot that follows. Those that only turn are never in it. */
  orientations: { id: 10, fields: { bits: bytes } },
  /** The client is now in another world, as after a `welcome`. It begins the frame that has that world's first snapshot. */
  world: { id: 11, fields: { entityId: optional(uint32), epochSeconds: float(-1e12, 1e12), world } },
  /** Sent when a vehicle comes into sight, and whenever one of these changes. */
  vehicle: {
    id: 12,
    fields: {
      entityId: uint32,
      /** The id of the player in each seat, the driver's first. 0 is an empty seat. */
      riders: list(uint32, SEATS_MAX),
      forward: lever,
      steer: lever,
      handbrake: bool,
      /** Centimetres. */
      fork: uint32,
      /** The id of what is on the fork, or 0. */
      load: uint32,
    },
  },
  /** To a driver, in place of `self`: the vehicle's exact state after the input `ack`. */
  driving: {
    id: 13,
    fields: {
      ack: uint32,
      entityId: uint32,
      ...position,
      /** w, x, y, z. */
      rotation: list(float(-2, 2), 4, 4),
      velocity: list(metres, 3, 3),
      spin: list(metres, 3, 3),
      wheelSpins: list(metres, WHEELS_MAX),
      steer: float(-2, 2),
      fork: metres,
      /** The driver's inputs do nothing. */
      frozen: bool,
    },
  },
  /** The animation tree that a look's `animationTree` names, or none if it has gone. A keyframe forgets them all. */
  tree: { id: 14, fields: { name: text(128), tree: optional(anything) } },
} as const satisfies Record<string, MessageRow>;

/** What the `data` of each `event` holds. */
export const events = {
  /** `color` is that of the sender's name, or without a sender, of the text. */
  chat: object({ from: text(256), text: text(0xffff), color: optional(int(0, 0xffffff)), channel: optional(text(32)) }),
  /** The world's clock was set: it is now `epochSeconds` + tick / 30, or while `stopped`, `epochSeconds` alone. */
  clock: object({ epochSeconds: float(-1e12, 1e12), stopped: bool }),
  ...uiEvents,
  ...outfitEvents,
  /** The world's files have changed, so its chunks are to be made again from this. All else goes on. */
  renewed: object({ world }),
  /** Builders have changed the ground of these landblocks. */
  revised: object({ landblocks: revisions }),
  /** All that plugins have put in a chunk, which is to be built again. A `welcome` or a `world` empties every chunk. */
  works: object({ chunk: chunkKey, works: list(anything, 0x1000) }),
  /** All the procedural materials of builders and plugins, by name. A `welcome` or a `world` leaves none. */
  materials: object({ recipes: anything }),
  /** All of plugins' rules for a planet, which join its description as `rules`. A `welcome` or a `world` leaves none. */
  land: object({ rules: list(anything, 64) }),
  /** Whether the player may build. They may not, after a `welcome`, until this says so. */
  builder: object({ allowed: bool }),
  /** For those who may build: someone has changed the placements of these landblocks, or with `prefabs` the prefabs or the animation trees. */
  built: object({ by: text(256), landblocks: list(chunkKey, 0x10000), prefabs: bool }),
} as const satisfies Record<string, Field<unknown>>;

export type MessageOf<Table extends Record<string, MessageRow>> = {
  [Name in keyof Table]: { type: Name } & Values<Table[Name]['fields']>;
}[keyof Table];

export type ClientMessage<Type extends keyof typeof clientMessages = keyof typeof clientMessages> = Extract<
  MessageOf<typeof clientMessages>,
  { type: Type }
>;
export type ServerMessage<Type extends keyof typeof serverMessages = keyof typeof serverMessages> = Extract<
  MessageOf<typeof serverMessages>,
  { type: Type }
>;
export type EventData = Values<typeof events>;

export function eventMessage<Name extends keyof EventData>(name: Name, data: EventData[Name]): ServerMessage<'event'> {
  return { type: 'event', name, data };
}
