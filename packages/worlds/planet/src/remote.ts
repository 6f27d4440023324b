// A planet as a client has it. It fetches nothing but builders' edits.
import { createEditsReader, type LandAssets, withEdits } from '@portalspace/land/edits';
import type { WorldSource } from '@portalspace/space';
import type { PlanetDescription } from './description.ts';
import { createPlanet } from './planet.ts';

export function openRemotePlanet(description: PlanetDescription, assets: LandAssets): WorldSource {
  return withEdits(createPlanet(description).source, createEditsReader(assets));
}
