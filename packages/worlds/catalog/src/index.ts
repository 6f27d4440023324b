// What a client needs to run the source that its server describes.
import { createDatModels, openRemoteDats, type RemoteDats, remoteRecords } from '@portalspace/dats';
import { createFlatSource, type FlatDescription } from '@portalspace/flat';
import type { ModelLibrary, SourceDescription, WorldSource } from '@portalspace/space';

/** Hand it to a client, which itself knows no type of world. */
export const SOURCES = {
  async openSource(description: SourceDescription, assets: RemoteDats): Promise<WorldSource> {
    switch (description.type) {
      case 'flat':
        return createFlatSource(description as FlatDescription);
      case 'dats':
        return openRemoteDats(assets);
      default:
        throw new Error(`This client knows no world of the type ${JSON.stringify(description.type)}. Upgrade it.`);
    }
  },

  /** The bundled models are records, in every type of world. */
  openBundledModels: (assets: RemoteDats): ModelLibrary => createDatModels(remoteRecords(assets)),
};
