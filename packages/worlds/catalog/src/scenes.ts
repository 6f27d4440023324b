// What a page needs to draw the world that its server describes. Each type's code is fetched only for a world of that type.
import { createRecords, type DatsDescription, type RemoteDats, remoteSource } from '@portalspace/dats';
import { createDatMeshes } from '@portalspace/dats/meshes';
import type { PlanetDescription } from '@portalspace/planet';
import type { PlanetMap } from '@portalspace/planet/map';
import type { Pause, RemoteFiles, SourceDescription } from '@portalspace/space';
import type { MeshLibrary, SceneHost, SceneSource } from '@portalspace/space/scene';
import { surroundScene } from './surrounded-scene.ts';
import { withWorkScene } from './worked-scene.ts';
import { createEditLoader } from './works.ts';

export type SceneOpener = (assets: RemoteDats & RemoteFiles, host: SceneHost) => Promise<SceneSource>;

async function importBare(description: SourceDescription): Promise<SceneOpener> {
  switch (description.type) {
    case 'flat':
    case 'heightmap':
    case 'adt': {
      const { openLandScene } = await import('@portalspace/land/scene');
      return (assets, host) => Promise.resolve(openLandScene(description, assets, host));
    }
    case 'planet': {
      const { openPlanetScene } = await import('@portalspace/planet/scene');
      return (assets, host) => Promise.resolve(openPlanetScene(description as PlanetDescription, assets, host));
    }
    case 'dats': {
      const { openDatScene } = await import('@portalspace/dats/scene');
      return (assets, host) => openDatScene(assets, host, description as DatsDescription);
    }
    case 'level':
      return (await import('@portalspace/level/scene')).openLevelScene;
    default:
      throw new Error(`This page cannot draw a world of the type ${JSON.stringify(description.type)}.`);
  }
}

export async function importScene(description: SourceDescription): Promise<SceneOpener> {
  const openBare = await importBare(description);
  return async (assets, host) =>
    withWorkScene(await surroundScene(await openBare(assets, host), description), host, createEditLoader(assets));
}

/** The bundled models are records, in every type of world. */
export function openBundledMeshes(assets: RemoteDats, host: SceneHost): MeshLibrary {
  return createDatMeshes(createRecords(remoteSource(assets), { onProblem: host.onProblem }), host);
}

/** What meshes the bundled figure in an outfit. It is fetched when someone first wears one. */
export const importWardrobe = (): Promise<typeof import('@portalspace/island/wardrobe')> =>
  import('@portalspace/island/wardrobe');

export type { MapFeatures, MapRoad, PlanetMap, Way } from '@portalspace/planet/map';

/** What makes a planet's map. Every other type of world has its map painted by the server. */
export async function importPlanetMap(
  description: SourceDescription,
): Promise<(assets: RemoteDats & RemoteFiles, pause: Pause) => PlanetMap> {
  const { openPlanetMap } = await import('@portalspace/planet/map');
  return (assets, pause) => openPlanetMap(description as PlanetDescription, assets, pause);
}
