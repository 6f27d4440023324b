// What an outfit comes to: a model, and what is worn on it. The server and the character screen both work it out here.
import { splitVariant, variantModelName } from './model-variants.ts';
import { BUNDLED_WARDROBE, VILLAGER_OUTFITS } from './wardrobe.ts';

export const OUTFIT_SLOTS = ['body', 'hair', 'top', 'legs', 'hat', 'hands'] as const;
export type OutfitSlot = (typeof OUTFIT_SLOTS)[number];
export const OUTFIT_DYES = ['skin', 'hair', 'top', 'trim', 'legs', 'hat', 'hands'] as const;
export type OutfitDye = (typeof OUTFIT_DYES)[number];

/** In place of an item: an empty slot, the model that one has anyway, and a player's uploaded avatar. */
export const SPECIAL_ITEMS = { none: 'none', usual: 'usual', upload: 'upload' } as const;

/** An item's name for any of the slots, and colours as 0xRRGGBB. */
export interface Attire extends Partial<Record<OutfitSlot, string>> {
  colors?: Partial<Record<OutfitDye, number>>;
}

/** Something in the catalogue. One with neither `model` nor `nodes` is part of the bundled figure. */
export interface WardrobeItem {
  name: string;
  slot: string;
  label: string;
  model?: string;
  /** The nodes of the body that it shows. */
  nodes?: string[];
  /** The only bodies that it fits. */
  bodies?: string[];
  /** Of a body. */
  scale?: number;
  facing?: number;
}

/** What clients are sent, as `look.outfit`. */
export interface WornOutfit {
  /** The bundled figure: each slot's place in `BUNDLED_WARDROBE`, counted from 1 with 0 for none, and then each dye. */
  garb?: number[];
  /** Models that are worn on the body. */
  worn?: { slot: string; model: string; color?: number }[];
}

export interface ComposedOutfit {
  model: string;
  /** Absent if it is the usual model. */
  body?: WardrobeItem;
  /** The body's nodes that its items show. */
  nodes: string[];
  look?: WornOutfit;
  /** The outfit with nothing left out that shows, and nothing in it that does not. */
  shown: Attire;
}

const FIGURE = 'bundled:villager';

export const isBundledItem = ({ model, nodes }: WardrobeItem): boolean => model === undefined && nodes === undefined;

/** Without a `body`, it is a model that is in no catalogue. */
export function fitsBody(item: WardrobeItem, body: WardrobeItem | undefined): boolean {
  if (isBundledItem(item)) return body !== undefined && isBundledItem(body);
  return item.bodies === undefined || (body !== undefined && item.bodies.includes(body.name));
}

/** A revised name, with these nodes shown as well. */
export function withNodesShown(model: string, shown: readonly string[]): string {
  if (shown.length === 0) return model;
  const { base, variant } = splitVariant(model);
  const nodes = { ...variant.nodes, ...Object.fromEntries(shown.map((node) => [node, true])) };
  return base.replace(
    /^(.*)(#[\da-f]+)$/s,
    (_, file: string, revision: string) => variantModelName(file, { ...variant, nodes }) + revision,
  );
}

/** `over` decides whatever it names. */
export const mergeAttire = (under: Attire = {}, over: Attire = {}): Attire => ({
  ...under,
  ...over,
  colors: { ...under.colors, ...over.colors },
});

/** What `attire` leaves out, or names in vain, is as the `usual` model has it. */
export function composeOutfit(
  find: (name: string) => WardrobeItem | undefined,
  usual: string,
  attire: Attire,
): ComposedOutfit {
  const itemIn = (slot: OutfitSlot, name = ''): WardrobeItem | undefined => {
    const item = find(name);
    return item?.slot === slot ? item : undefined;
  };
  const villager = VILLAGER_OUTFITS.get(usual);
  const body = itemIn('body', attire.body) ?? itemIn('body', villager?.body);
  const start = body && isBundledItem(body) ? (villager ?? VILLAGER_OUTFITS.get(FIGURE)!) : undefined;
  const colors = { ...start?.colors, ...attire.colors };
  const shown: Attire = { body: body?.name ?? SPECIAL_ITEMS.usual, colors };
  const items = OUTFIT_SLOTS.map((slot) => {
    if (slot === 'body') return body;
    const names = attire[slot] === SPECIAL_ITEMS.none ? [] : [attire[slot], start?.[slot]];
    const item = names.map((name) => itemIn(slot, name)).find((each) => each && fitsBody(each, body));
    shown[slot] = item?.name ?? SPECIAL_ITEMS.none;
    return item;
  });
  const garb = start && [
    ...OUTFIT_SLOTS.map((slot, i) => {
      const item = items[i];
      return item && isBundledItem(item) ? 1 + (BUNDLED_WARDROBE[slot] as readonly string[]).indexOf(item.name) : 0;
    }),
    ...OUTFIT_DYES.map((dye) => colors[dye]!),
  ];
  const pieces = items.slice(1).filter((item) => item !== undefined);
  const worn = pieces.flatMap(({ slot, model }) =>
    model === undefined ? [] : [{ slot, model, color: attire.colors?.[slot as OutfitDye] }],
  );
  return {
    model: body?.model ?? (start && !villager ? FIGURE : usual),
    body,
    nodes: pieces.flatMap(({ nodes = [] }) => nodes),
    look: garb || worn.length > 0 ? { garb, worn: worn.length > 0 ? worn : undefined } : undefined,
    shown,
  };
}
