// What the character screen and the server say to each other.
import { bool, float, int, list, object, optional, text } from './fields.ts';

const item = optional(text(128));
const color = optional(int(0, 0xffffff));

/** An item's name for any of the slots, and colours as 0xRRGGBB. */
export const attire = object({
  body: item,
  hair: item,
  top: item,
  legs: item,
  hat: item,
  hands: item,
  colors: optional(
    object({ skin: color, hair: color, top: color, trim: color, legs: color, hat: color, hands: color }),
  ),
});

export const outfitEvents = {
  /** Whether the player may choose their looks. After a `welcome` they may. */
  dressing: object({ mayDress: bool }),
  /** Opens the character screen. An item with neither `model` nor `nodes` is part of the bundled figure. */
  wardrobe: object({
    /** The model that the player has with no outfit. */
    usual: text(4096),
    catalogue: list(
      object({
        name: text(128),
        slot: text(16),
        label: text(256),
        model: optional(text(4096)),
        nodes: optional(list(text(128), 16)),
        bodies: optional(list(text(128), 64)),
        scale: optional(float(0, 1e6)),
        facing: optional(float(-360, 360)),
      }),
      1024,
    ),
    /** What they have chosen so far. */
    outfit: attire,
    /** The slots that plugins have filled for them. */
    imposed: list(text(16), 16),
    mayUpload: bool,
  }),
};

/** Relative to the page. A player's own VRM is put here in pieces, as a builder's model is, and deleted here. */
export const AVATAR_PATH = 'api/avatar';

/** `files` and `totalBytes` are for the whole game. The others are for one avatar, which is all that a player has. */
export const AVATAR_LIMITS = {
  fileBytes: 24 * 2 ** 20,
  triangles: 70_000,
  textures: 32,
  bones: 250,
  springs: 200,
  files: 250,
  totalBytes: 2048 * 2 ** 20,
} as const;

/** Empty until the last piece. */
export interface AvatarReceipt {
  credit?: string;
}
