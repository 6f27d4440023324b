import type { ClientEntity } from '@portalspace/client';
import type { MeshedModel } from '@portalspace/space/scene';
import { createOutfitter, outfitKeyOf } from './outfits.ts';
import { createRepertoires, repertoireKeyOf } from './repertoires.ts';
import type { Store } from './store.ts';
import { createVariants } from './variants.ts';

interface Figures {
  /** Nothing until enough of it has come to be drawn. */
  want(entity: ClientEntity): MeshedModel | undefined;
  /** Forgets those that have not been wanted since the last call. */
  settle(): void;
}

const dressedKeys = new WeakMap<object, string>();

/** Entities with the same key are drawn with the same figure. */
export function figureKeyOf(entity: ClientEntity): string {
  const { look } = entity;
  if (!look?.outfit) return repertoireKeyOf(entity);
  // A change of model brings a new look too.
  if (!dressedKeys.has(look)) dressedKeys.set(look, `${repertoireKeyOf(entity)}\n${outfitKeyOf(look.outfit)}`);
  return dressedKeys.get(look)!;
}

/** What entities are drawn with: their model, with its chosen nodes, its clips and its outfit. */
export function createFigures(store: Store): Figures {
  const steps = [createVariants(store.figures), createRepertoires(store), createOutfitter(store)] as const;
  const [variants, repertoires, outfitter] = steps;
  return {
    want(entity) {
      const varied = variants.want(entity.model);
      const body = varied && repertoires.want(varied, entity);
      return body && entity.look?.outfit ? outfitter.want(body, entity.look.outfit) : body;
    },
    settle: () => steps.forEach((step) => step.settle()),
  };
}
