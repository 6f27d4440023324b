import type { Entity, Player } from './entities.ts';
import type { Where } from './space.ts';
import type { Particles, Sound } from './traits.ts';
import type { Color } from './values.ts';
import type { View } from './view.ts';

/** Who is shown something. */
export type Audience = Player | Iterable<Player> | 'everyone';

/** A place, or an entity to follow. */
export type Anchor = Where | Entity;

/** A part of the screen. Items that share one are stacked. */
export type Corner = 'top-left' | 'top' | 'top-right' | 'center' | 'bottom-left' | 'bottom' | 'bottom-right';

/** A button, or a cell of a grid. */
export interface Button {
  /** What `onPress` is given. Default: the label. */
  id?: string;
  label: string;
  /** An emoji or a few letters. */
  icon?: string;
  /** A small text in the corner, such as a count. */
  badge?: string;
  /** Shown on hover and on focus. */
  hint?: string;
  color?: Color;
  disabled?: boolean;
}

/** A cell of a table. */
export type TableCell = string | number | { text: string | number; color?: Color };

/** Such as a scoreboard. Columns of numbers are set to the right. */
export interface Table {
  type: 'table';
  title?: string;
  /** The headings. Without them there is no heading row. */
  columns?: readonly (string | { label: string; align?: 'left' | 'center' | 'right' })[];
  /** `highlight` makes a row stand out, such as the viewer's own. */
  rows: readonly (readonly TableCell[] | { cells: readonly TableCell[]; color?: Color; highlight?: boolean })[];
  /** Shown while it has no rows. */
  empty?: string;
}

/** A line for the player to type into. It goes in a panel, whose `onSubmit` is given the text. */
export interface TextField {
  type: 'field';
  /** Its key in what `onSubmit` is given. */
  id: string;
  label: string;
  /** What it holds at first. Showing another `value` replaces what has been typed. */
  value?: string;
  placeholder?: string;
  /** In characters. Default 100, and at most 500. */
  lengthMax?: number;
}

/** A part of the HUD. Rows and columns hold further parts. Fields and buttons work only in a panel. */
export type HudElement =
  | { type: 'text'; text: string; size?: 'small' | 'normal' | 'large'; color?: Color }
  /** It is full at `max`, default 1. */
  | { type: 'bar'; label?: string; value: number; max?: number; color?: Color }
  | { type: 'list'; title?: string; rows: readonly (string | { text: string; value?: string; done?: boolean })[] }
  /** A PNG, JPEG, WebP, GIF or SVG `file` in the plugin's folder. It is `height` CSS pixels high, default 64. */
  | { type: 'image'; file: string; height?: number; label?: string }
  | Table
  /** A row's items stand side by side, and a column's one above another. */
  | { type: 'row' | 'column'; title?: string; items: readonly HudElement[] }
  | TextField
  | ({ type: 'button' } & Button);

/** A window that stays open until the player closes it or the plugin hides it. */
export interface Panel {
  type: 'panel';
  title: string;
  /** `items` are stacked under the text. `cells` are laid out as a grid of `columns`, default 4, with `buttons` in a row under them. */
  sections: readonly {
    heading?: string;
    text?: string;
    items?: readonly HudElement[];
    columns?: number;
    cells?: readonly Button[];
    buttons?: readonly Button[];
  }[];
  /** The label of the button that sends its fields, if it has any. Default `OK`. */
  submit?: string;
  /** Only ever given the id of something that this player is being shown and that is not disabled. */
  onPress?: (id: string, player: Player) => unknown;
  /** Given the text of every field by its id: one line each, trimmed, and no longer than the field allows. */
  onSubmit?: (values: Record<string, string>, player: Player) => unknown;
  /** The player has closed it. */
  onClose?: (player: Player) => unknown;
}

/** A text that stands in the world, at a place or over an entity. Walls hide it. */
export interface WorldLabel {
  type: 'label';
  at: Anchor;
  text: string;
  size?: 'small' | 'normal' | 'large';
  color?: Color;
  /** From how many metres it can be read. Default 50, and at most 1,000. */
  range?: number;
}

/** Something that stays on the screen. Every text is shown as plain text. */
export type HudItem =
  | (Exclude<HudElement, { type: 'field' | 'button' }> & { corner?: Corner })
  /**
   * Points at a place in the world, through walls and from any distance. The maps draw its `route` as a line through up
   * to 50,000 points, such as those of `ctx.world.route`. All of it is sent whenever the marker is shown.
   */
  | { type: 'marker'; at: Anchor; label?: string; color?: Color; route?: readonly { x: number; y: number }[] }
  | WorldLabel
  | Panel;

/** Something that plays once. One with an `at` reaches only those who are near enough to notice. */
export type Effect =
  | ({ type: 'particles'; at: Anchor } & Particles)
  | ({ type: 'sound'; at?: Anchor } & Sound)
  /** A text that drifts up and fades, such as a damage number. */
  | { type: 'floater'; at: Anchor; text: string; color?: Color }
  /** Shakes the camera. `strength` is from 0 to 1. */
  | { type: 'shake'; strength?: number; seconds?: number };

export interface Dialog<Choice extends string> {
  /** Such as the speaker's name. */
  title?: string;
  text: string;
  /** One with an `id` resolves with that, so two can have the same label. */
  choices: readonly (Choice | { id: Choice; label: string })[];
}

/** The most that a dialog holds. Its text and its choices' labels share the characters. */
export const DIALOG_LIMITS = { characters: 1_000_000, choices: 4096 } as const;

/** `ctx.ui` */
export interface Ui {
  /**
   * Shows an item, in place of this plugin's last with that key, until this context ends. `everyone` includes those
   * who join later. Showing the same again sends nothing, so it is fine on every tick.
   */
  show(to: Audience, key: string, item: HudItem): void;
  hide(to: Audience, key: string): void;
  play(to: Audience, effect: Effect): void;
  /**
   * Sets the camera or the renderer, or turns off flying or the maps, until this context ends. Keys that are left out stay as they are.
   * `everyone` includes spectators and those who join later. For each key, what is set for a player wins over what is
   * set for everyone, and then the latest wins.
   */
  setView(to: Audience, view: View): void;
  /** Resolves with the choice, or with `undefined` if the player closes it, disconnects or is asked something else. */
  ask<const Choice extends string>(player: Player, dialog: Dialog<Choice>): Promise<Choice | undefined>;
}
