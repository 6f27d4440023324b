// Land as a client reads it from its server.
import { touchesChunk, type WorldSource } from '@portalspace/space';
import { createEditsReader, createFileReader, type EditsReader, type LandAssets, withEdits } from './edits.ts';
import { gridFileOf, sitesFileOf, unpackFloats, unpackGrid } from './files.ts';
import { type LandDescription, LEVEL_RELIEF, type Relief } from './relief.ts';
import { createLandSource } from './source.ts';

export interface RemoteLand {
  relief: Relief;
  source: WorldSource;
  loadEdits: EditsReader;
}

export function readRemoteLand(description: LandDescription, assets: LandAssets): RemoteLand {
  const [read, loadEdits] = [createFileReader(assets), createEditsReader(assets)];
  const bounds = description.relief?.bounds;
  const relief: Relief = bounds
    ? {
        loadGrid: async (chunk, stride) =>
          touchesChunk(bounds, chunk) ? read(gridFileOf(chunk, stride), unpackGrid) : undefined,
        loadSites: (chunk) => read(sitesFileOf(chunk), unpackFloats),
      }
    : LEVEL_RELIEF;
  return { relief, source: withEdits(createLandSource(description, relief), loadEdits), loadEdits };
}

export const openRemoteLand = (description: LandDescription, assets: LandAssets): WorldSource =>
  readRemoteLand(description, assets).source;
