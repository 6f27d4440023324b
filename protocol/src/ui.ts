// What plugins show, as data. An optional key may be absent or nil. Every text is shown as plain text.
import { bool, float, int, list, object, optional, text, uint32, type Values } from './fields.ts';

const metres = float(-1e9, 1e9);
const vector = { x: metres, y: metres, z: metres };
/** 0xRRGGBB, in sRGB. */
const color = int(0, 0xffffff);
const fraction = float(0, 1);
const seconds = float(0, 3600);
const label = text(256);
const prose = text(4096);
/** What a story says between two choices. */
const passage = text(1_000_000);
/** Relative to the page, and fetched with the invite header. The file at a URL never changes. */
const url = text(1024);

/** Where something is: at a point, or following an entity, which may be out of sight. The point is then where it was. */
const anchor = object({ ...vector, cell: uint32, entityId: optional(uint32) });
/** `top-left`, `top`, `top-right`, `center`, `bottom-left`, `bottom` or `bottom-right`. Its items stack in order of arrival. */
const corner = text(16);

const buttonFields = {
  id: label,
  label,
  /** An emoji or a few letters. */
  icon: optional(text(16)),
  /** A small text in the corner, such as a count. */
  badge: optional(text(16)),
  /** Shown on hover and on focus. */
  hint: optional(prose),
  color: optional(color),
  disabled: optional(bool),
};
const button = object(buttonFields);

const particles = {
  color,
  /** In a burst, how many. On an entity, how many a second. */
  count: int(1, 1000),
  /** Metres a second, in a random direction. */
  speed: float(0, 100),
  /** Metres a second upwards, added to each particle's own. */
  rise: float(-100, 100),
  /** Metres a second, each second, downwards. */
  gravity: float(-100, 100),
  /** They start within this many metres of the centre. */
  spread: float(0, 100),
  /** Metres across. */
  size: float(0, 100),
  /** How long each lives, fading as it goes. */
  seconds,
};

/** Has either a `url` or `notes`. */
const sound = {
  url: optional(url),
  /** Played one after another. 0 Hz is a rest. */
  notes: optional(list(object({ hertz: float(0, 20_000), seconds }), 256)),
  /** For notes: `sine`, `triangle`, `square`, `sawtooth` or `noise`. */
  wave: text(16),
  volume: fraction,
  /** A sound that has a place fades to nothing over this many metres. */
  range: float(0, 1000),
};

/** The part of a `spawn` message that most entities lack. */
export const look = object({
  /** Multiplies the model's colours. */
  tint: optional(color),
  /** Without it, the plate shows the entity's name, if it has one. `bar` is drawn under the text. */
  plate: optional(
    object({ hidden: optional(bool), text: optional(label), color: optional(color), bar: optional(fraction) }),
  ),
  /**
   * A lasting motion that replaces the gait's: a clip of a plugin's model, or of the model's motion table (`idle`, `walk`,
   * `run`, `air`, `on`, `off`, `dead`, or a command such as `0x4000000B`). An unknown one is ignored.
   */
  animation: optional(label),
  /** A halo of this radius in metres around the entity's middle. */
  glow: optional(object({ color, radius: float(0, 100) })),
  /** Emitted from the entity's middle for as long as this is set. */
  particles: optional(object(particles)),
  /** Repeated at the entity for as long as this is set. */
  sound: optional(object(sound)),
  /** Offered, as in "E: Pull the lever", to a player whose feet are within `reach` metres of the entity's. */
  prompt: optional(object({ text: label, reach: float(0, 100) })),
  /** Blocks players: with this box, which stands on the entity's position and turns with it, else with the model's shape. */
  solid: optional(object({ box: optional(object({ width: metres, depth: metres, height: metres })) })),
  /** Carried by another entity, at an offset in its frame (x right, y ahead), or in that of its model's `part` or named `node`. */
  attachment: optional(object({ entityId: uint32, ...vector, part: optional(int(0, 0xffff)), node: optional(label) })),
});

/** Events that put an item on the screen until `hide` names its id, or another with that id replaces it. A `welcome` clears all. */
const items = {
  /** `size` is `small`, `normal` or `large`, as for a countdown. */
  text: object({ id: label, corner, text: prose, size: text(16), color: optional(color) }),
  bar: object({ id: label, corner, label, fraction, color: optional(color) }),
  /** A row's `value` is set to the right; one that is `done` is ticked off. */
  list: object({
    id: label,
    corner,
    title: label,
    rows: list(object({ text: label, value: optional(label), done: optional(bool) }), 64),
  }),
  /** Points at a place in the world, through walls and from any distance, and shows how far away it is. */
  marker: object({ id: label, at: anchor, label, color: optional(color) }),
  /**
   * A window. Each section shows, in this order, what it has of a heading, a text, a grid of `cells` and a row of
   * `buttons`. Pressing either sends `answer` with its id, and the panel stays. Closing sends `answer` with no choice.
   */
  panel: object({
    id: label,
    title: label,
    sections: list(
      object({
        heading: optional(label),
        text: optional(prose),
        columns: int(1, 16),
        cells: list(button, 256),
        buttons: list(button, 32),
      }),
      16,
    ),
  }),
  /** A player has one at a time. The page sends `answer`, with a choice's id or none for Escape, and `hide` follows. */
  dialog: object({
    id: label,
    title: label,
    text: passage,
    choices: list(object({ ...buttonFields, label: passage }), 4096),
  }),
};

/** Events that play once. */
const effects = {
  particles: object({ at: anchor, ...particles }),
  /** Without `at` it is heard equally everywhere. */
  sound: object({ at: optional(anchor), ...sound }),
  shake: object({ strength: fraction, seconds }),
  /** A text that drifts up from a place and fades, such as a damage number. */
  floater: object({ at: anchor, text: label, color: optional(color) }),
  /** Plays a motion once, named like `look.animation`, and returns to what the entity was doing. */
  animate: object({ entityId: uint32, animation: label }),
};

export const uiEvents = {
  ...items,
  hide: object({ id: label }),
  ...effects,
  /** Replaces the action keys. `key` is a `KeyboardEvent.code`, or `Mouse0` to `Mouse2`. Pressing one sends `action`. */
  actions: object({ actions: list(object({ id: label, key: text(32), label }), 64) }),
  /** Answers `complete`. Taking an option replaces the whole line with its `text`. `usage` describes the command being typed. */
  completions: object({
    text: prose,
    usage: optional(prose),
    options: list(object({ text: prose, label, help: optional(prose) }), 32),
  }),
};

export type Look = Values<{ look: typeof look }>['look'];
