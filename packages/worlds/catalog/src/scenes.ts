// What a page needs to draw the world that its server describes. Each type's code is fetched only for a world of that type.
import { createRecords, type RemoteDats, remoteSource } from '@portalspace/dats';
import { createDatMeshes } from '@portalspace/dats/meshes';
import type { FlatDescription } from '@portalspace/flat';
import type { RemoteFiles, SourceDescription } from '@portalspace/space';
import type { MeshLibrary, SceneHost, SceneSource } from '@portalspace/space/scene';

export type SceneOpener = (assets: RemoteDats & RemoteFiles, host: SceneHost) => Promise<SceneSource>;

export async function importScene(description: SourceDescription): Promise<SceneOpener> {
  switch (description.type) {
    case 'flat': {
      const { createFlatScene } = await import('@portalspace/flat/scene');
      return () => Promise.resolve(createFlatScene(description as FlatDescription));
    }
    case 'level':
      return (await import('@portalspace/level/scene')).openLevelScene;
    case 'dats':
      return (await import('@portalspace/dats/scene')).openDatScene;
    default:
      throw new Error(`This page cannot draw a world of the type ${JSON.stringify(description.type)}.`);
  }
}

/** The bundled models are records, in every type of world. */
export function openBundledMeshes(assets: RemoteDats, host: SceneHost): MeshLibrary {
  return createDatMeshes(createRecords(remoteSource(assets), { onProblem: host.onProblem }), host);
}
