import { splitVariant } from '@portalspace/space';
import { type MeshedModel, varyModel } from '@portalspace/space/scene';
import type { Store } from './store.ts';

interface Variants {
  /** The model of that name, if its file has arrived. */
  want(name: string): MeshedModel | undefined;
  /** Forgets those that have not been wanted since the last call. */
  settle(): void;
}

/** Models that differ only in their hidden nodes or their motions are made from one download, without a wait. */
export function createVariants(figures: Store['figures']): Variants {
  let known = new Map<string, { original: MeshedModel; varied: MeshedModel }>();
  let wanted: typeof known = new Map();
  return {
    want(name) {
      const { base, variant } = splitVariant(name);
      const original = figures.want(base);
      if (!original) return undefined;
      const before = wanted.get(name) ?? known.get(name);
      const entry = before?.original === original ? before : { original, varied: varyModel(original, variant) };
      wanted.set(name, entry);
      return entry.varied;
    },
    settle() {
      [known, wanted] = [wanted, new Map()];
    },
  };
}
