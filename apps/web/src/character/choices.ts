// What the screen offers for an outfit that is being tried on, and how that outfit looks.
import type { SessionEvents } from '@portalspace/client';
import {
  type Attire,
  type ComposedOutfit,
  composeOutfit,
  fitsBody,
  isBundledItem,
  mergeAttire,
  OUTFIT_SLOTS,
  type OutfitDye,
  type OutfitSlot,
  SPECIAL_ITEMS,
  type WardrobeItem,
  withNodesShown,
  type WornOutfit,
} from '@portalspace/space';
import { paletteOf } from './palettes.ts';

export type Wardrobe = SessionEvents['wardrobe'];
export type Choice = Pick<WardrobeItem, 'name' | 'label'>;

/** All that is needed to draw someone. */
export interface Mannequin {
  model: string;
  outfit: WornOutfit | undefined;
  facing: number;
}

const NONE: Choice = { name: SPECIAL_ITEMS.none, label: 'None' };
const USUAL: Choice = { name: SPECIAL_ITEMS.usual, label: 'As you came' };
const DYES: Record<OutfitSlot, OutfitDye[]> = {
  body: ['skin'],
  hair: ['hair'],
  top: ['top', 'trim'],
  legs: ['legs'],
  hat: ['hat', 'trim'],
  hands: ['hands'],
};
/** How often a surprise leaves a slot empty. */
const EMPTY_ODDS: Partial<Record<OutfitSlot, number>> = { hat: 0.35, hands: 0.6 };

const finderOf =
  ({ catalogue }: Wardrobe) =>
  (name: string): WardrobeItem | undefined =>
    catalogue.find((item) => item.name === name);

export const compose = (wardrobe: Wardrobe, attire: Attire): ComposedOutfit =>
  composeOutfit(finderOf(wardrobe), wardrobe.usual, attire);

export function mannequinOf(wardrobe: Wardrobe, attire: Attire): Mannequin {
  const { model, nodes, look, body } = compose(wardrobe, attire);
  return { model: withNodesShown(model, nodes), outfit: look, facing: body?.facing ?? 0 };
}

/** None if nothing in that slot fits the body. */
export function choicesIn(wardrobe: Wardrobe, attire: Attire, slot: OutfitSlot): Choice[] {
  const items = wardrobe.catalogue.filter((item) => item.slot === slot);
  if (slot === 'body') return compose(wardrobe, {}).body ? items : [USUAL, ...items];
  const { body } = compose(wardrobe, attire);
  const fitting = items.filter((item) => fitsBody(item, body));
  return fitting.length > 0 ? [NONE, ...fitting] : [];
}

/** Those that change what is now in the slot. */
export function dyesOf(wardrobe: Wardrobe, attire: Attire, slot: OutfitSlot): OutfitDye[] {
  const { shown, look } = compose(wardrobe, attire);
  const item = finderOf(wardrobe)(shown[slot] ?? '');
  // A beard has the hair's colour, also on a bald head.
  if (item ? isBundledItem(item) : slot === 'hair' && look?.garb) return DYES[slot];
  return item?.model !== undefined && slot !== 'body' ? [slot] : [];
}

const anyOf = <Item>(items: readonly Item[]): Item => items[Math.floor(Math.random() * items.length)];

/** A body that is not the bundled figure stays. */
export function surprise(wardrobe: Wardrobe, before: Attire): Attire {
  const isBundled = compose(wardrobe, before).look?.garb !== undefined;
  const bodies = wardrobe.catalogue.filter((item) => item.slot === 'body' && isBundledItem(item));
  let attire: Attire = { body: isBundled ? anyOf(bodies).name : before.body };
  for (const slot of OUTFIT_SLOTS) {
    const [none, ...items] = slot === 'body' ? [] : choicesIn(wardrobe, attire, slot);
    if (none) attire[slot] = (Math.random() < (EMPTY_ODDS[slot] ?? 0) ? none : anyOf(items)).name;
    for (const dye of dyesOf(wardrobe, attire, slot))
      attire = mergeAttire(attire, { colors: { [dye]: anyOf(paletteOf(dye))[1] } });
  }
  return attire;
}
