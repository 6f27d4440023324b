// Figures in their outfits: the bundled one with another mesh, and any with other models worn on it.
import type { Actor } from '@portalspace/frame';
import type { WornOutfit } from '@portalspace/space';
import type { MeshedModel } from '@portalspace/space/scene';
import { fitGarment } from './garments.ts';
import { placeAtSocket } from './sockets.ts';
import type { Store } from './store.ts';

interface Worn {
  model: MeshedModel;
  color: number | undefined;
  /** Absent if it is skinned to the body. */
  socket?: string;
}

/** Where a piece sits that is not skinned. */
const SOCKETS: Partial<Record<string, string[]>> = {
  hair: ['crown'],
  hat: ['crown'],
  top: ['back'],
  legs: ['hips'],
  hands: ['leftHand', 'rightHand'],
};

const wornByFigure = new WeakMap<MeshedModel, Worn[]>();

export const outfitKeyOf = (outfit: WornOutfit): string => JSON.stringify(outfit);

/** The actor, and one more for each model that it wears. */
export function withWorn(actor: Actor, modelName: string): Actor | Actor[] {
  const worn = wornByFigure.get(actor.model);
  if (!worn) return actor;
  const { position, rotation, scale, playback, tint, daylight } = actor;
  const pieces = worn.flatMap(({ model, color = tint, socket }): Actor | [] => {
    if (socket === undefined) return { model, position, rotation, scale, playback, tint: color, daylight };
    const place = placeAtSocket(actor, modelName, socket);
    return place
      ? { model, ...place, playback: { motion: 'idle', seconds: playback.seconds }, tint: color, daylight }
      : [];
  });
  return [actor, ...pieces];
}

function putOn(body: MeshedModel, pieces: (MeshedModel | undefined)[], { worn = [] }: WornOutfit): MeshedModel {
  const fitted = worn.flatMap(({ slot, color }, i): Worn[] => {
    const piece = pieces[i];
    const garment = piece && fitGarment(piece, body);
    if (garment) return [{ model: garment, color }];
    return piece ? (SOCKETS[slot] ?? []).map((socket) => ({ model: piece, color, socket })) : [];
  });
  if (fitted.length === 0) return body;
  const all = [body, ...fitted.map(({ model }) => model)];
  const figure = { ...body, images: all.flatMap(({ images }) => images), maps: all.flatMap(({ maps = [] }) => maps) };
  wornByFigure.set(figure, fitted);
  return figure;
}

export interface Outfitter {
  /** `body` in that outfit, once its mesh has come. A model that it wears shows when that has come too. */
  want(body: MeshedModel, outfit: WornOutfit): MeshedModel | undefined;
  /** Forgets those that have not been wanted since the last call. */
  settle(): void;
}

export function createOutfitter({ figures, garbs }: Pick<Store, 'figures' | 'garbs'>): Outfitter {
  type Dressed = { sources: unknown[]; figure: MeshedModel };
  let known = new Map<MeshedModel, Map<string, Dressed>>();
  let wanted: typeof known = new Map();
  return {
    want(body, outfit) {
      const key = outfitKeyOf(outfit);
      const garb = outfit.garb && garbs.want([body.images[0], ...outfit.garb].join());
      const pieces = (outfit.worn ?? []).map(({ model }) => figures.want(model) ?? undefined);
      if (outfit.garb && !garb) return undefined;
      const sources = [garb, ...pieces];
      const before = wanted.get(body)?.get(key) ?? known.get(body)?.get(key);
      const isCurrent = before?.sources.every((source, i) => source === sources[i]);
      const dressed = isCurrent ? before! : { sources, figure: putOn({ ...body, ...garb }, pieces, outfit) };
      wanted.set(body, (wanted.get(body) ?? new Map<string, Dressed>()).set(key, dressed));
      return dressed.figure;
    },
    settle() {
      [known, wanted] = [wanted, new Map()];
    },
  };
}
