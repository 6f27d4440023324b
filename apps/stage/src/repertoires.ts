// Gives each figure the clips that it borrows, and our own motions where it lacks some.
import type { ClientEntity } from '@portalspace/client';
import { OUR_FIGURE, type Rig, splitVariant } from '@portalspace/space';
import type { MeshedModel } from '@portalspace/space/scene';
import type { Store } from './store.ts';

interface Repertoires {
  /** The entity's model, with all that it can play so far. Nothing while it would have to stand in a T. */
  want(model: MeshedModel, entity: ClientEntity): MeshedModel | undefined;
  /** Forgets those that have not been wanted since the last call. */
  settle(): void;
}

interface Entry {
  parts: (Rig | MeshedModel | undefined)[];
  fitted: MeshedModel;
}

/** Entities with the same key have the same model and clips. */
export const repertoireKeyOf = ({ model, look }: ClientEntity): string =>
  look?.clips ? `${model}\n${look.clips.join('\n')}` : model;

const withoutRevision = (name: string): string => name.slice(0, name.lastIndexOf('#'));

export function createRepertoires({ figures, figureKit }: Pick<Store, 'figures' | 'figureKit'>): Repertoires {
  /** A file that has been saved anew lends its old clips until the new ones have come. */
  const remember = (): { entries: Map<string, Entry>; files: Map<string, Rig> } => ({
    entries: new Map(),
    files: new Map(),
  });
  let [known, wanted] = [remember(), remember()];

  function lenderNamed(name: string): Rig[] {
    const file = withoutRevision(name);
    const rig = figures.want(name)?.rig ?? known.files.get(file);
    if (rig) wanted.files.set(file, rig);
    return rig ? [rig] : [];
  }

  return {
    want(model, entity) {
      const { names, humanoid, morphTargets, springs, constraints } = model.rig;
      const clips = entity.look?.clips ?? [];
      const takesOurs = names !== undefined && humanoid !== undefined;
      if (clips.length === 0 && !takesOurs && !(morphTargets ?? springs ?? constraints)) return model;
      const kit = figureKit.want(0);
      const lenders = clips.flatMap(lenderNamed);
      const ours = takesOurs ? figures.want(OUR_FIGURE) : null;
      if (!kit || ours === undefined) return takesOurs ? undefined : model;

      const key = repertoireKeyOf(entity);
      const parts = [model, ours?.rig, ...lenders];
      let entry = wanted.entries.get(key) ?? known.entries.get(key);
      if (entry?.parts.length !== parts.length || entry.parts.some((part, i) => part !== parts[i])) {
        const chosen = splitVariant(entity.model).variant.motions;
        const rig = kit.withRepertoire(model.rig, { lenders, chosen, ours: ours?.rig });
        entry = { parts, fitted: { ...model, rig } };
      }
      wanted.entries.set(key, entry);
      return entry.fitted;
    },
    settle() {
      [known, wanted] = [wanted, remember()];
    },
  };
}
