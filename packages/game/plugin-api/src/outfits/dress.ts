// From what plugins have set and what a player has chosen, to what is seen.
import { type ComposedOutfit, composeOutfit, mergeAttire, SPECIAL_ITEMS, type WornOutfit } from '@portalspace/space';
import type { Models } from '../assets/models.ts';
import type { UploadedAvatar } from '../engine.ts';
import type { EntityState, Taste } from '../entities/state.ts';
import type { StockedItem, Wardrobe } from './wardrobe.ts';

export interface DressNeeds {
  wardrobe: Wardrobe;
  models: Pick<Models, 'currentName'>;
}

export interface Dressed {
  look?: WornOutfit;
  /** The name of an uploaded avatar, which the host serves. It is no model that plugins can use. */
  served?: string;
}

export function uploadItem({ title, model, scale }: UploadedAvatar): StockedItem {
  const style = { given: {}, checked: { scale } };
  return { name: SPECIAL_ITEMS.upload, slot: 'body', label: title, model, scale, style };
}

/** Finds only what the player may choose. */
export function finderFor(wardrobe: Wardrobe, { unlocked, upload }: Taste): (name: string) => StockedItem | undefined {
  return (name) => {
    if (name === SPECIAL_ITEMS.upload) return upload && uploadItem(upload);
    const item = wardrobe.find(name);
    return item?.locked && !unlocked.includes(name) ? undefined : item;
  };
}

/** A game that has set a player's model has the last word on how they look. */
export function composeFor(wardrobe: Wardrobe, { style, taste }: EntityState, usual: string): ComposedOutfit {
  const { model, outfit } = style.checked;
  const imposed = Object.values(outfit ?? {});
  const findChosen = taste && finderFor(wardrobe, taste);
  const find = (name: string): StockedItem | undefined =>
    findChosen && !imposed.includes(name) ? findChosen(name) : wardrobe.find(name);
  return composeOutfit(find, model ?? usual, mergeAttire(model === undefined ? taste?.chosen : undefined, outfit));
}

export const isDressed = ({ style: { checked }, taste }: EntityState): boolean =>
  checked.outfit !== undefined || (taste?.chosen !== undefined && checked.model === undefined);

/** Also notes the body in `state`. */
export function dress({ wardrobe, models }: DressNeeds, state: EntityState, usual: string): Dressed {
  state.bodyTraits = undefined;
  if (!isDressed(state)) return {};
  const { model, body, nodes, look } = composeFor(wardrobe, state, usual);
  const isUpload = body?.name === SPECIAL_ITEMS.upload;
  if (body && (body.model !== undefined || model !== (state.style.checked.model ?? usual)))
    state.bodyTraits = { ...wardrobe.traitsOf(body as StockedItem, nodes), model: isUpload ? usual : model };
  const worn = look?.worn?.map((piece) => ({ ...piece, model: models.currentName(piece.model) }));
  return { look: look && { ...look, worn }, served: isUpload ? model : undefined };
}
