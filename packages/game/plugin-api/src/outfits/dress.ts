// From what plugins have set and what a player has chosen, to what is seen.
import { type ComposedOutfit, composeOutfit, mergeAttire, SPECIAL_ITEMS, type WornOutfit } from '@portalspace/space';
import type { Models } from '../assets/models.ts';
import type { UploadedAvatar } from '../engine.ts';
import type { EntityState, Taste } from '../entities/state.ts';
import { NO_STYLE, type Style, traitOf } from '../entities/style.ts';
import type { StockedItem, Wardrobe } from './wardrobe.ts';

export interface DressNeeds {
  wardrobe: Wardrobe;
  models: Pick<Models, 'currentName'>;
}

export interface Dressed {
  /** With the body's model and traits. */
  style: Style;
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

export function dress({ wardrobe, models }: DressNeeds, state: EntityState, usual: string): Dressed {
  const { style } = state;
  if (!isDressed(state)) return { style };
  const { model, body, nodes, look } = composeFor(wardrobe, state, usual);
  const isUpload = body?.name === SPECIAL_ITEMS.upload;
  const traits = body ? wardrobe.traitsOf(body as StockedItem, nodes) : NO_STYLE.checked;
  const scale = traitOf(style, 'scale') * (traits.scale ?? 1);
  const clips = traits.clips ? [...traits.clips, ...(style.checked.clips ?? [])] : style.checked.clips;
  const worn = look?.worn?.map((piece) => ({ ...piece, model: models.currentName(piece.model) }));
  return {
    style: {
      given: style.given,
      checked: { ...traits, ...style.checked, scale, clips, model: isUpload ? usual : model },
    },
    look: look && { ...look, worn },
    served: isUpload ? model : undefined,
  };
}
