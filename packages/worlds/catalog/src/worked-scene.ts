// Draws builders' and plugins' buildings in the scene of any type of world.
import {
  type ChunkEdit,
  type ChunkKey,
  FIRST_BUILDING_KEY,
  isCleared,
  MATRIX_FLOATS,
  originOf,
} from '@portalspace/space';
import type { Props, SceneHost, SceneSource } from '@portalspace/space/scene';
import { buildingsIn, type EditLoader, withWorks } from './works.ts';

type PropGroup = Props['scenery'][number];

function clear(group: PropGroup, chunk: ChunkKey, edits: readonly ChunkEdit[]): PropGroup {
  const [{ x, y }, { matrices }] = [originOf(chunk), group];
  const kept: number[] = [];
  for (let at = 0; at < matrices.length; at += MATRIX_FLOATS)
    if (!isCleared(edits, x + matrices[at + 3], y + matrices[at + 7]))
      kept.push(...matrices.subarray(at, at + MATRIX_FLOATS));
  return { ...group, matrices: Float32Array.from(kept) };
}

export function withWorkScene(bare: SceneSource, host: SceneHost, loadEdits: EditLoader): SceneSource {
  async function sceneWith(
    edits: readonly ChunkEdit[],
    isNeeded = buildingsIn(edits).length > 0,
  ): Promise<SceneSource> {
    return isNeeded
      ? (await import('@portalspace/buildings/scene')).withBuildingScene(bare, host, () => buildingsIn(edits))
      : bare;
  }
  const modelsFor = async (model: number): Promise<SceneSource['models']> =>
    (await sceneWith([], model >= FIRST_BUILDING_KEY)).models;
  return {
    ...bare,
    world: withWorks(bare.world, loadEdits),
    models: {
      ...bare.models,
      loadModel: async (address, role) => (await modelsFor(address.id)).loadModel(address, role),
      loadBounds: async (model) => (await modelsFor(model)).loadBounds(model),
    },
    async loadProps(chunk) {
      const edits = await loadEdits(chunk);
      const props = await (await sceneWith(edits)).loadProps(chunk);
      if (!edits.some((edit) => 'kind' in edit)) return props;
      const scenery = props.scenery.map((group) => clear(group, chunk, edits));
      return { ...props, scenery: scenery.filter(({ matrices }) => matrices.length > 0) };
    },
    loadInterior: async (chunk) => (await sceneWith(await loadEdits(chunk))).loadInterior(chunk),
    loadWing: async (chunk, wing) => (await sceneWith(await loadEdits(chunk))).loadWing(chunk, wing),
  };
}
