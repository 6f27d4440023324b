// What plugins show, as data. An optional key may be absent or nil. Every text is shown as plain text.
import { type Look, PARTICLES, type TraitRows, TRAITS, WIRE_SOUND } from '@portalspace/sdk/traits';
import {
  anything,
  bool,
  type Field,
  float,
  int,
  list,
  type MapOf,
  object,
  optional,
  text,
  uint32,
  type Values,
} from './fields.ts';
import { fieldsOf, shapeOf } from './value-shapes.ts';

export const FIELD_ID_LENGTH_MAX = 64;
export const FIELD_LENGTH_MAX = 500;
/** The longest way that `ctx.world.route` finds has about half as many. */
export const ROUTE_POINTS_MAX = 50_000;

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

const particles = fieldsOf(PARTICLES);
const sound = fieldsOf(WIRE_SOUND);

/** The part of a `spawn` message that most entities lack. Each key is a trait, whose row gives its meaning. */
export const look: Field<Look> = {
  kind: 'object',
  of: Object.fromEntries(
    Object.entries(TRAITS as TraitRows).flatMap(([name, { wire }]) => (wire ? [[name, optional(shapeOf(wire))]] : [])),
  ),
};

/** What a row, a column or a panel's section holds: each is a map with a `type` from `elements`, and that type's keys. */
const children = list(anything, 512) as Field<UiElement[]>;
const group = { title: label, items: children };

const parts = {
  /** `size` is `small`, `normal` or `large`, as for a countdown. */
  text: { text: prose, size: text(16), color: optional(color) },
  bar: { label, fraction, color: optional(color) },
  /** A row's `value` is set to the right; one that is `done` is ticked off. */
  list: { title: label, rows: list(object({ text: label, value: optional(label), done: optional(bool) }), 64) },
  /** `url` is relative to the page, and is guarded like any asset. `height` is in CSS pixels. */
  image: { url: label, label, height: int(1, 2048) },
  /** Each row has a cell for each column. `align` is `left`, `center` or `right`. `empty` stands in for no rows. */
  table: {
    title: label,
    columns: list(object({ label, align: text(16) }), 16),
    rows: list(
      object({
        cells: list(object({ text: label, color: optional(color) }), 16),
        color: optional(color),
        highlight: optional(bool),
      }),
      256,
    ),
    empty: label,
  },
  /** Only in a panel. The page sends `fill` for each of the panel's fields. */
  field: {
    id: text(FIELD_ID_LENGTH_MAX),
    label,
    value: prose,
    placeholder: label,
    lengthMax: int(1, FIELD_LENGTH_MAX),
  },
  /** Only in a panel. */
  button: buttonFields,
};

export const elements = { ...parts, row: group, column: group };

type Parts = typeof parts;
export type UiElement =
  | { [Type in keyof Parts]: { type: Type } & MapOf<Values<Parts[Type]>> }[keyof Parts]
  | { type: 'row' | 'column'; title: string; items: UiElement[] };

/** These elements and all that they hold, in reading order. */
export const flattenElements = (held: readonly UiElement[] = []): UiElement[] =>
  held.flatMap((element) => [element, ...('items' in element ? flattenElements(element.items) : [])]);

const placed = { id: label, corner };

/** Events that put an item on the screen until `hide` names its id, or another with that id replaces it. A `welcome` clears all. */
const items = {
  text: object({ ...placed, ...elements.text }),
  bar: object({ ...placed, ...elements.bar }),
  list: object({ ...placed, ...elements.list }),
  image: object({ ...placed, ...elements.image }),
  table: object({ ...placed, ...elements.table }),
  row: object({ ...placed, ...group }),
  column: object({ ...placed, ...group }),
  /** A text in the world, which walls hide. It shows within `range` metres, and over an entity only while that is in sight. */
  label: object({ id: label, at: anchor, text: label, size: text(16), color: optional(color), range: float(0, 1000) }),
  /** Points at a place in the world, through walls and from any distance, and shows how far away it is. The maps draw a line through its `route`. */
  marker: object({
    id: label,
    at: anchor,
    label,
    color: optional(color),
    route: optional(list(object({ x: metres, y: metres }), ROUTE_POINTS_MAX)),
  }),
  /**
   * A window. Each section shows, in this order, what it has of a heading, a text, `items`, a grid of `cells` and a row of
   * `buttons`. Pressing either sends `answer` with its id, and the panel stays. Closing sends `answer` with no choice.
   */
  panel: object({
    id: label,
    title: label,
    sections: list(
      object({
        heading: optional(label),
        text: optional(prose),
        items: optional(children),
        columns: int(1, 16),
        cells: list(button, 256),
        buttons: list(button, 32),
      }),
      16,
    ),
    /** The label of the button that sends its fields. Present if it has any. */
    submit: optional(label),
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
  /** With `rootTicks`, the motion's root moves the entity, from so many ticks after the snapshot that follows. */
  animate: object({ entityId: uint32, animation: label, rootTicks: optional(int(0, 0xff)) }),
};

/** The player may move it from `min` to `max`, which for a heading is clockwise. */
const limit = object({ min: float(-360, 720), max: float(-360, 720), start: optional(float(-360, 720)) });

/** `type` is `first-person`, `follow` or `fixed`. Without a `target`, it follows or looks at the player's own avatar. */
const camera = object({
  type: text(16),
  at: optional(anchor),
  target: optional(anchor),
  distance: optional(limit),
  pitch: optional(limit),
  heading: optional(limit),
});

export const uiEvents = {
  ...items,
  hide: object({ id: label }),
  ...effects,
  /** Replaces the action keys. `key` is a `KeyboardEvent.code`, or `Mouse0` to `Mouse2`. Pressing one sends `action`. */
  actions: object({ actions: list(object({ id: label, key: text(32), label }), 64) }),
  /** Replaces the camera that plugins impose, and what the player may use. After a `welcome` there is none, and they may use all. The game may ask for a `renderer`, `gl` or `cpu`, and a `palette`. */
  view: object({
    camera: optional(camera),
    fly: bool,
    map: bool,
    minimap: bool,
    renderer: optional(text(8)),
    palette: optional(list(color, 256)),
  }),
  /** Replaces the channels in which the player may `speak`. */
  channels: object({ channels: list(object({ name: text(32), label, color: optional(color) }), 64) }),
  /** Answers `complete`. Taking an option replaces the whole line with its `text`. `usage` describes the command being typed. */
  completions: object({
    text: prose,
    usage: optional(prose),
    options: list(object({ text: prose, label, help: optional(prose) }), 32),
  }),
};

export const USUAL_VIEW = { fly: true, map: true, minimap: true } as const;

export type { Look };
