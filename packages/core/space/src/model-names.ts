import { parseId } from '@portalspace/common';
import { type ModelChange, parseModelChanges } from './model-changes.ts';

/** The dats' own man and woman. Their Setups name no motion table, so the pairing is made here. */
export const HUMAN_SETUPS: readonly number[] = [0x02000001, 0x0200004e];
export const HUMAN_MOTION_TABLE = 0x09000001;
const BUNDLED_PREFIX = 'bundled:';

/** Starts the name of a model that a builder has added. */
export const UPLOAD_PREFIX = 'upload:';

/** Whether it names a glTF file: a plugin's, or an upload. */
export const isModelFile = (name: string): boolean => /^(?:plugin|upload):/i.test(name);

/** Whether a file's name is that of a model, or of clips. */
export const hasModelExtension = (name: string): boolean => /\.(?:glb|gltf|vrma?|blend)$/i.test(name);

/** Why a file of clips cannot be a model. */
export const ONLY_CLIPS = "it holds only animation, and no triangles. Name it in a figure's clips trait";

/** Where a named model's records are. Bundled models have a library of their own, so their ids clash with no dats. */
export interface ModelAddress {
  library: 'world' | 'bundled';
  /** A GfxObj or a Setup. */
  id: number;
  /** Used if the Setup names none. */
  motionTableId?: number;
  /** Those that follow the id in its name. */
  changes?: ModelChange[];
}

export const bundledModelName = (name: string): string => BUNDLED_PREFIX + name;

/** Resolves `0x02000001` or `bundled:villager`, given the bundled models' Setup ids by name. */
export function resolveModelName(name: string, bundledModels: ReadonlyMap<string, number>): ModelAddress | undefined {
  if (name.startsWith(BUNDLED_PREFIX)) {
    const id = bundledModels.get(name.slice(BUNDLED_PREFIX.length));
    return id === undefined ? undefined : { library: 'bundled', id };
  }
  const [first, ...words] = name.trim().split(/\s+/);
  const [id, changes] = [parseId(first), parseModelChanges(words)];
  if (id === undefined || !changes) return undefined;
  return {
    library: 'world',
    id,
    ...(HUMAN_SETUPS.includes(id) && { motionTableId: HUMAN_MOTION_TABLE }),
    ...(changes.length > 0 && { changes }),
  };
}

/** On the wire, `plugin:flags/banner.glb` is followed by the revision that it is served under. */
export const revisedModelName = (name: string, revision: string): string => `${name}#${revision}`;
export const revisionOfModel = (name: string): string | undefined =>
  /^(?:plugin|upload):.*#([\da-f]+)$/is.exec(name)?.[1];
