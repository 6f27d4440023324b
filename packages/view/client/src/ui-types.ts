// What plugins show to a player. protocol/src/ui.ts gives the meaning of each field.
import type { EventData } from '@portalspace/protocol';

export const ITEM_TYPES = [
  'text',
  'bar',
  'list',
  'image',
  'table',
  'row',
  'column',
  'marker',
  'label',
  'panel',
  'dialog',
] as const;
export const EFFECT_TYPES = ['particles', 'sound', 'shake', 'floater', 'animate'] as const;

type ItemType = (typeof ITEM_TYPES)[number];
type EffectType = (typeof EFFECT_TYPES)[number];
type Tagged<Type extends keyof EventData> = { [Name in Type]: { type: Name } & EventData[Name] }[Type];

/** Something that stays on the screen. */
export type UiItem<Type extends ItemType = ItemType> = Tagged<Type>;
/** Something that plays once. */
export type Effect<Type extends EffectType = EffectType> = Tagged<Type> & {
  /** For a motion with `rootTicks`: how long it is until its entity is drawn setting off. */
  delaySeconds?: number;
};
export type ActionKey = EventData['actions']['actions'][number];
export type ChatChannel = EventData['channels']['channels'][number];
/** The camera that plugins impose, if any, and what the player may use. */
export type View = EventData['view'];
export type Completions = EventData['completions'];

/** All that plugins have put on a player's screen. A change brings a new object. */
export interface Ui {
  /** In order of arrival. */
  readonly items: readonly UiItem[];
  readonly actions: readonly ActionKey[];
  readonly view: View;
  /** Those in which the player may speak. */
  readonly channels: readonly ChatChannel[];
  /** False while the game decides how the player looks. */
  readonly mayDress?: boolean;
}
