import type { OutfitSlot } from '@portalspace/space';
import type { Player, SpawnedEntity, Traits } from './entities.ts';
import type { Outfit } from './traits.ts';

/** Something for the catalogue. Give either `model` or `nodes`. */
export interface OutfitItem {
  /** `body`, `hair`, `top`, `legs`, `hat` or `hands`. */
  slot: OutfitSlot;
  /** What the character screen calls it. Default: its name. */
  label?: string;
  /**
   * A body is any model. Any other piece moves with the body's bones if it is skinned to bones of the same names, and
   * otherwise sits at its slot's place, scaled to fit. The slot's colour multiplies its own.
   */
  model?: string;
  /** Nodes of the body's own file, which show only while this is worn. It needs `bodies`. */
  nodes?: readonly string[];
  /** The names of the only bodies that it fits. Default: all. */
  bodies?: readonly string[];
  /** For a body: the traits that its model needs, such as `scale`, `facing`, `motions` or `clips`. */
  traits?: Omit<Traits, 'model' | 'outfit' | 'animationTree' | 'hidden' | 'tags' | 'prompt' | 'reach'>;
  /** Players cannot choose it until `unlock` lets them. The `outfit` trait can always name it. */
  locked?: boolean;
}

/** `ctx.outfits` */
export interface Outfits {
  /**
   * Adds an item to this world's catalogue until this context ends, in place of any bundled one of that name. Returns a
   * function that removes it. Throws if another plugin has the name, or beyond 256 items.
   */
  add(name: string, item: OutfitItem): () => void;
  /** Lets a player choose a `locked` item, until this context ends or they leave. Returns a function that locks it again. */
  unlock(player: Player, name: string): () => void;
  /** What someone is seen to wear, in the form of the `outfit` trait. An uploaded avatar counts as `usual`. */
  of(entity: Player | SpawnedEntity<unknown>): Outfit;
  /** Opens a player's character screen, unless a plugin has set their `model`. */
  open(player: Player): void;
}
