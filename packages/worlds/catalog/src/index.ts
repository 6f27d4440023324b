// What a client needs to run the source that its server describes. Each type's code is fetched only for a world of that type.
import {
  createDatModels,
  type DatsDescription,
  openRemoteDats,
  type RemoteDats,
  remoteRecords,
} from '@portalspace/dats';
import type { PlanetDescription } from '@portalspace/planet';
import type { ModelLibrary, RemoteFiles, SourceDescription, WorldSource } from '@portalspace/space';
import { surround } from './surroundings.ts';
import { createEditLoader, withWorks } from './works.ts';

async function openBare(description: SourceDescription, assets: RemoteDats & RemoteFiles): Promise<WorldSource> {
  switch (description.type) {
    case 'flat':
    case 'heightmap':
    case 'adt':
      return (await import('@portalspace/land')).openRemoteLand(description, assets);
    case 'planet':
      return (await import('@portalspace/planet')).openRemotePlanet(description as PlanetDescription, assets);
    case 'level':
      return (await import('@portalspace/level')).openRemoteLevel(assets);
    case 'dats':
      return openRemoteDats(assets, description as DatsDescription);
    default:
      throw new Error(`This client knows no world of the type ${JSON.stringify(description.type)}. Upgrade it.`);
  }
}

/** Hand it to a client, which itself knows no type of world. */
export const SOURCES = {
  openSource: async (description: SourceDescription, assets: RemoteDats & RemoteFiles): Promise<WorldSource> =>
    withWorks(surround(await openBare(description, assets), description), createEditLoader(assets)),

  /** The bundled models are records, in every type of world. */
  openBundledModels: (assets: RemoteDats): ModelLibrary => createDatModels(remoteRecords(assets)),
};
