import type { Entity, Player } from './entities.ts';
import type { Where } from './space.ts';
import type { Particles, Sound } from './traits.ts';
import type { Color } from './values.ts';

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

/** A window that stays open until the player closes it or the plugin hides it. */
export interface Panel {
  type: 'panel';
  title: string;
  /** `cells` are laid out as a grid of `columns`, default 4, with `buttons` in a row under them. */
  sections: readonly {
    heading?: string;
    text?: string;
    columns?: number;
    cells?: readonly Button[];
    buttons?: readonly Button[];
  }[];
  /** Only ever given the id of something that this player is being shown and that is not disabled. */
  onPress?: (id: string, player: Player) => unknown;
  /** The player has closed it. */
  onClose?: (player: Player) => unknown;
}

/** Something that stays on the screen. Every text is shown as plain text. */
export type HudItem =
  | { type: 'text'; text: string; size?: 'small' | 'normal' | 'large'; color?: Color; corner?: Corner }
  /** It is full at `max`, default 1. */
  | { type: 'bar'; label?: string; value: number; max?: number; color?: Color; corner?: Corner }
  | {
      type: 'list';
      title?: string;
      rows: readonly (string | { text: string; value?: string; done?: boolean })[];
      corner?: Corner;
    }
  /** Points at a place in the world, through walls and from any distance. */
  | { type: 'marker'; at: Anchor; label?: string; color?: Color }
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
  /** Resolves with the choice, or with `undefined` if the player closes it, disconnects or is asked something else. */
  ask<const Choice extends string>(player: Player, dialog: Dialog<Choice>): Promise<Choice | undefined>;
}
