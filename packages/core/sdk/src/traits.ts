// Every trait is one row here. Its public type, its entry in docs/api.md, its check, its default and its place in the
// `look` that clients are sent all follow from the row.
import { HUMAN_BONES, type HumanBone, NAMED_MOTIONS, OUTFIT_DYES } from '@portalspace/space';
import { BODY, JOINT } from './bodies.ts';
import {
  boolean,
  type CheckedOf,
  color,
  either,
  entity,
  fraction,
  type GivenFields,
  type GivenOf,
  integer,
  label,
  list,
  model,
  name,
  number,
  object,
  oneOf,
  optional,
  point,
  record,
  rotation,
  someOf,
  text,
  type Value,
  withDefault,
  type WithEntities,
} from './values.ts';
import { CHASSIS, VEHICLE } from './vehicles.ts';

export interface TraitRow<V extends Value = Value, Wire extends Value | undefined = Value | undefined> {
  /** What a plugin may give. */
  value: V;
  /** Its form in the `look` of a `spawn` message. Without one it is no part of the look. */
  wire: Wire;
  /** Needed if the two differ. `traitOf` gives another of the entity's traits. It may return nothing, to send nothing. */
  toWire?(value: never, traitOf: (name: string) => unknown): unknown;
  /** For a player, of the values that several contexts have set, oldest first. Without it the latest wins. */
  combine?(values: never[]): unknown;
}

/** A trait that is no part of the look. The server acts on it by name. */
const plain = <G, C>(value: Value<G, C>, combine?: (values: C[]) => C): TraitRow<Value<G, C>, undefined> => ({
  value,
  wire: undefined,
  combine,
});

/** A trait that reaches clients as it was checked, as `entity.look.NAME`. */
const visual = <G, C>(value: Value<G, C>): TraitRow<Value<G, C>, Value<G, C>> => ({ value, wire: value });

/** A trait that reaches clients in another form. */
const converted = <G, C, Wire extends Value>(
  value: Value<G, C>,
  wire: Wire,
  toWire?: (value: C, traitOf: (name: string) => unknown) => CheckedOf<Wire> | undefined,
): TraitRow<Value<G, C>, Wire> => ({ value, wire, toWire });

const any = (values: boolean[]): boolean => values.includes(true);

const SPEED_MAX = 10;
/** One plugin may give an entity `each` files of clips. Of those that several give a player, the latest `all` count. */
const CLIP_FILES_MAX = { each: 64, all: 256 };
/** Set at once. */
export const EXPRESSIONS_MAX = 256;
const GRAVITY_MAX = 10;
const reach = number(0, 100);
const seconds = number(0, 3600);
const meters = number(-1e9, 1e9);
const side = number(0.01, 256);
const box = object({ width: side, depth: side, height: side });
const partNumber = integer(0, 0xffff);
const socket: Value<HumanBone | 'crown' | 'back'> = oneOf('crown', 'back', ...HUMAN_BONES);
const plateFields = { text: optional(label), color: optional(color), bar: optional(fraction) };

export const PARTICLES = {
  /** Default white. */
  color: withDefault(color, '#fff'),
  /** In a burst, how many. On an entity, how many a second. Default 20, at most 1,000. */
  count: withDefault(integer(1, 1000), 20),
  /** Metres a second, in a random direction. Default 2. */
  speed: withDefault(number(0, 100), 2),
  /** Metres a second upwards, added to each one's own. Default 0. */
  rise: withDefault(number(-100, 100), 0),
  /** Metres a second, each second, downwards. Default 0. */
  gravity: withDefault(number(-100, 100), 0),
  /** They start within this many metres of the centre. Default 0.2. */
  spread: withDefault(number(0, 100), 0.2),
  /** Metres across. Default 0.15. */
  size: withDefault(number(0, 100), 0.15),
  /** How long each lives, fading as it goes. Default 1. */
  seconds: withDefault(seconds, 1),
};

/** Small sprites that fly apart and fade. */
export interface Particles extends GivenFields<typeof PARTICLES> {}

export const SOUND = {
  /** An .ogg, .mp3, .wav, .m4a, .flac or .webm file, relative to the plugin's folder. */
  file: optional(text),
  /** Played in turn, such as `C5 E5 - G5:2`: a dash is a rest, and `:2` makes a note twice as long. */
  notes: optional(text),
  /** How long a note lasts. Default 0.15. */
  noteSeconds: withDefault(number(0, 60), 0.15),
  /** The notes' voice. Default `triangle`. */
  wave: withDefault(oneOf('sine', 'triangle', 'square', 'sawtooth', 'noise'), 'triangle'),
  /** From 0 to 1. Default 1. */
  volume: withDefault(number(0, 1), 1),
  /** A sound that has a place fades to nothing over this many metres. Default 40. */
  range: withDefault(number(0, 1000), 40),
};

/** Give either `file` or `notes`. */
export interface Sound extends GivenFields<typeof SOUND> {}

/** The server makes this of a `Sound`, since only it can find a plugin's file. It has either a `url` or `notes`. */
export const WIRE_SOUND = {
  /** Relative to the page, and fetched with the invite header. The file at a URL never changes. */
  url: optional(text),
  /** Played one after another. 0 Hz is a rest. */
  notes: optional(list(object({ hertz: number(0, 20_000), seconds }), 256)),
  wave: SOUND.wave,
  volume: SOUND.volume,
  range: SOUND.range,
};

export const OUTFIT = {
  /** A body from the catalogue, in place of the `model`, or `usual`. */
  body: optional(name),
  /** This and the other slots take an item's name, or `none`. */
  hair: optional(name),
  top: optional(name),
  legs: optional(name),
  hat: optional(name),
  hands: optional(name),
  /** Any of `skin`, `hair`, `top`, `trim`, `legs`, `hat` and `hands`. */
  colors: optional(someOf('the dyes', OUTFIT_DYES, optional(color))),
};

/** What a figure wears. Whatever is left out stays as its model has it, or as its player has chosen. */
export interface Outfit extends GivenFields<typeof OUTFIT> {}

const WIRE_OUTFIT = {
  /** The bundled figure: each slot's item by its number, and then each dye. */
  garb: optional(list(integer(0, 0xffffff), 32)),
  /** Models that are worn on the body. */
  worn: optional(list(object({ slot: name, model: text, color: optional(color) }), 16)),
};

export const SHARED_TRAITS = {
  /** `0x02000001` from the dats, `bundled:villager`, or a `.glb`, `.gltf`, `.vrm` or `.blend` file as `plugin:NAME/file.glb` or `upload:file.glb`. */
  model: plain(model),
  /** Corrects a model whose front is not ahead: 180 if it faces backwards, 90 if to its right. Its collision turns too. */
  facing: plain(number(-360, 360)),
  /** Hides or shows a file's nodes by name, with their children: `{ Cape: false }`. A hidden node does not collide. */
  nodes: plain(record(boolean)),
  /** Which of a file's clips a motion plays, in place of the one that its name suggests: `{ attack: 'Spin' }`. */
  motions: plain(someOf('the motions', NAMED_MOTIONS, optional(name))),
  /** Items from the catalogue, and their colours: `{ hat: 'beret', colors: { hat: '#c33' } }`. It needs no `model`. */
  outfit: converted(object(OUTFIT, 'Outfit'), object(WIRE_OUTFIT), () => undefined),
  /** Files whose clips it plays as its own, retargeted to its bones: `['plugin:art/walk.glb', 'plugin:art/bow.vrma']`. */
  clips: {
    ...converted(list(model, CLIP_FILES_MAX.each), list(text, CLIP_FILES_MAX.all)),
    combine: (lists: string[][]) => [...new Set(lists.flat())].slice(-CLIP_FILES_MAX.all),
  },
  /** Weights from 0 to 1 for a VRM's expressions, or for any file's morph targets: `{ happy: 1 }`. Changes ease in. */
  expressions: converted(record(fraction), list(object({ name, weight: fraction }), EXPRESSIONS_MAX), (weights) =>
    Object.entries(weights).map(([name, weight]) => ({ name, weight })),
  ),
  /** Default 1. A player's body collides the same at any scale. */
  scale: plain(withDefault(number(0.001, 1000), 1)),
  /** Multiplies the model's colours. */
  tint: visual(color),
  /** The name plate: `false` for none, or another text, a colour, and a bar from 0 to 1. */
  plate: converted(
    either(oneOf(false), object(plateFields), 'false, or any of text, color and bar'),
    object({ hidden: optional(boolean), ...plateFields }),
    (plate) => plate || { hidden: true },
  ),
  /** A lasting motion in place of standing and walking: a file's clip, or `on`, `off` or `dead`. */
  animation: visual(name),
  /** The name of a tree from `ctx.animations`, which then decides how it moves. */
  animationTree: visual(name),
  /** It turns its head to this entity or point, while that is not behind it. */
  lookAt: converted(
    either(entity, point, 'a player, a spawned entity or a point'),
    object({
      entityId: optional(integer(0, 0xffffffff)),
      x: optional(meters),
      y: optional(meters),
      z: optional(meters),
    }),
    (target) => ('id' in target ? { entityId: target.id } : target),
  ),
  /** A halo. The radius is in metres, default 1.5. */
  glow: visual(object({ color, radius: withDefault(number(0, 100), 1.5) })),
  /** Emitted for as long as this is set. */
  particles: visual(object(PARTICLES, 'Particles')),
  /** Repeated for as long as this is set. */
  sound: converted(object(SOUND, 'Sound'), object(WIRE_SOUND)),
  /** Makes it usable, with a text such as `Pull the lever`. */
  prompt: converted(label, object({ text: label, reach }), (text, traitOf) => ({
    text,
    reach: traitOf('reach') as number,
  })),
  /** Metres from which it can be used. Default 3. */
  reach: plain(withDefault(reach, 3)),
  /** Hides it from everyone. `setVisible` shows it to chosen players. The server sends nothing about it to the others. */
  hidden: plain(boolean, any),
  /** For `ctx.entities.find` and `hasTag`. Clients never see them. */
  tags: plain(list(name, 64), (lists) => [...new Set(lists.flat())]),
};

export const SPAWNED_TRAITS = {
  /** Shown on its plate. */
  name: plain(label),
  /** Its orientation at heading 0. */
  rotation: plain(rotation),
  /** Blocks players, walkers and rays: with its model's shape, or with a box. Not for one that is hidden or attached. */
  solid: converted(
    either(boolean, box, 'true, false, or a width, depth and height'),
    object({ box: optional(box) }),
    (solid) => (typeof solid === 'object' ? { box: solid } : solid ? {} : undefined),
  ),
  /** A `solid` entity with this is climbed by moving towards it. */
  ladder: visual(boolean),
  /** A `solid` entity with this throws whoever stands on it, in m/s: `up`, and `ahead` along its heading. Pages predict it. */
  launch: visual(object({ up: withDefault(number(0, 70), 0), ahead: withDefault(number(-70, 70), 0) })),
  /**
   * Makes it a rigid body, which falls, tumbles, floats and can be pushed. Its shape is that of `solid`, and without
   * `solid` it is the box around its model, which people kick and do not stand on.
   */
  body: converted(object(BODY, 'Body'), object({ mass: BODY.mass }), ({ mass }) => ({ mass })),
  /** Lets players drive a rigid body. Clients are sent the chassis that the server works out from this and the model. */
  vehicle: converted(object(VEHICLE, 'Vehicle'), object(CHASSIS), () => undefined),
  /** Holds a rigid body to another, or to the world, so that it only turns about an axis or slides along one. */
  joint: plain(object({ ...JOINT, to: optional(entity) })),
  /**
   * Carried by another, and removed with it. `offset` is in the carrier's frame (x right, y ahead), or in that of
   * a `part` of its model, which is a node's name or a number: a bundled figure's left hand is 12, its right 15 and its head 16.
   * A `bone` is the same place on every humanoid, and scales what is there to fit: `rightHand`, `hips` or another of VRM's, `crown` or `back`.
   */
  attachment: converted(
    object({
      to: entity,
      offset: withDefault(point, { x: 0, y: 0, z: 0 }),
      part: optional(either(partNumber, name, "a part's number or a node's name")),
      bone: optional(socket),
    }),
    object({
      entityId: integer(0, 0xffffffff),
      x: meters,
      y: meters,
      z: meters,
      part: optional(partNumber),
      node: optional(name),
      bone: optional(name),
    }),
    ({ to, offset, part, bone }) => ({
      entityId: to.id,
      ...offset,
      ...(typeof part === 'string' ? { node: part } : { part }),
      bone,
    }),
  ),
};

export const PLAYER_TRAITS = {
  /** Multiplies the pace. From 0 to 10. */
  speed: plain(withDefault(number(0, SPEED_MAX), 1), (speeds) =>
    Math.min(
      SPEED_MAX,
      speeds.reduce((a, b) => a * b),
    ),
  ),
  /** Stays where they are, even in the air. */
  frozen: plain(withDefault(boolean, false), any),
  /** Has no weight: rises while jumping, and sinks while backing away. */
  flying: plain(withDefault(boolean, false), any),
  /** How high they jump at normal gravity, in metres. From 0 to 100, default 1.1. */
  jump: plain(withDefault(number(0, 100), 1.1)),
  /** Multiplies their weight, so 0.5 doubles the height of a jump. From 0 to 10. */
  gravity: plain(withDefault(number(0, GRAVITY_MAX), 1), (factors) =>
    Math.min(
      GRAVITY_MAX,
      factors.reduce((a, b) => a * b),
    ),
  ),
};

export const TRAITS = { ...SHARED_TRAITS, ...SPAWNED_TRAITS, ...PLAYER_TRAITS };

export type TraitRows = Readonly<Record<string, TraitRow>>;
export type TraitName = keyof typeof TRAITS;
export type GivenTraits<Rows extends TraitRows, Entity> = {
  -readonly [Name in keyof Rows]?: WithEntities<GivenOf<Rows[Name]['value']>, Entity>;
};
export type CheckedTraits = { [Name in TraitName]?: CheckedOf<(typeof TRAITS)[Name]['value']> };

/** Only a trait whose row has a default always has a value. */
export type CheckedOrDefault<Name extends TraitName> =
  | NonNullable<CheckedTraits[Name]>
  | (undefined extends GivenOf<(typeof TRAITS)[Name]['value']> ? never : undefined);

/** What clients are sent of an entity's traits. */
export type Look = {
  [Name in TraitName as (typeof TRAITS)[Name]['wire'] extends Value ? Name : never]?: CheckedOf<
    NonNullable<(typeof TRAITS)[Name]['wire']>
  >;
};
