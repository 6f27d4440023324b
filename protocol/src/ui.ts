// What plugins show, as data. An optional key may be absent or nil. Every text is shown as plain text.
import { type Look, PARTICLES, type TraitRows, TRAITS, WIRE_SOUND } from '@portalspace/sdk/traits';
import { bool, type Field, float, int, list, object, optional, text, uint32 } from './fields.ts';
import { fieldsOf, shapeOf } from './value-shapes.ts';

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

export type { Look };
