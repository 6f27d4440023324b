import type { ModelLibrary, SourceDescription, WorldSource } from '@portalspace/space';
import type { RemoteAssets } from './assets/records.ts';

/** Opens what a server describes. The client knows no type of world, so an app hands it this. */
export interface Sources {
  /** Rejects for a type that it does not know, or if the link fails. */
  openSource(description: SourceDescription, assets: RemoteAssets): Promise<WorldSource>;
  openBundledModels(assets: RemoteAssets): ModelLibrary;
}
