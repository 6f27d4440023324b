import { withBuildingScene } from '@portalspace/buildings/scene';
import { createEditsReader, type LandAssets, withEdits } from '@portalspace/land/edits';
import { type ChunkEdit, touchesChunk } from '@portalspace/space';
import {
  CLEAR_WEATHER,
  EMPTY_SCENE,
  FIRST_WATER_LAYER,
  groupByModel,
  type SceneHost,
  type SceneSource,
  LAST_BUILT_LEVEL,
  reachOfTile,
  type TileAddress,
} from '@portalspace/space/scene';
import type { PlanetDescription } from '../description.ts';
import { PLANT_PREFIX } from '../flora/plants.ts';
import { keyOfRule, plantOfModel } from '../models.ts';
import { createPlanet } from '../planet.ts';
import { meshRoadModel } from '../roads/scene.ts';
import { FIRST_WORKS_MODEL } from '../works.ts';
import { colorOfMaterial, groundImage } from './images.ts';
import { createPlantMeshes } from './plants.ts';
import { meshTile } from './tile.ts';

export function openPlanetScene(description: PlanetDescription, assets: LandAssets, host: SceneHost): SceneSource {
  const { rules = [], scenery = 1, materials } = description;
  const planet = createPlanet(description);
  const { source } = planet;
  const [loadEdits, meshPlant] = [createEditsReader(assets), createPlantMeshes(host)];
  const named = rules.flatMap((rule, index): [number, string][] =>
    rule.model && !rule.model.startsWith(PLANT_PREFIX) ? [[keyOfRule(rule, index), rule.model]] : [],
  );

  async function editsUnder(address: TileAddress): Promise<ChunkEdit[]> {
    if (address.level > LAST_BUILT_LEVEL) return [];
    const reach = reachOfTile(address);
    const edited = [...assets.revisions.keys()].filter((chunk) => touchesChunk(reach, chunk));
    return (await Promise.all(edited.map(loadEdits))).flat();
  }

  const scene: SceneSource = {
    ...EMPTY_SCENE,
    world: withEdits(source, loadEdits),
    environment: {
      calendar: source.calendar,
      sky: [CLEAR_WEATHER],
      terrainLayers: FIRST_WATER_LAYER + 1,
      hasAmbience: false,
      isTiled: true,
      namedModels: new Map(named),
    },
    models: {
      ...EMPTY_SCENE.models,
      loadModel({ id }) {
        if (id >= FIRST_WORKS_MODEL) return meshRoadModel(planet.works, host, id);
        const plant = plantOfModel(id);
        return Promise.resolve(plant && meshPlant(plant));
      },
      loadBounds: source.models.loadBounds,
    },
    loadGround: () => Promise.resolve(undefined),
    async loadTile(address) {
      const turfColor = materials?.grass === undefined ? undefined : colorOfMaterial(host, materials.grass);
      return meshTile(planet, { address, edits: await editsUnder(address), scenery, turfColor });
    },
    async loadProps(key) {
      const chunk = await planet.furnish(key, { rooms: false, groundEdits: await loadEdits(key) });
      const [objects, grown] = [groupByModel(chunk.objects, key), groupByModel(chunk.scenery, key)];
      const lamps = chunk.lights.map(({ position, color, intensity, rangeMeters }) => {
        return { position, color, intensity, reachMeters: rangeMeters };
      });
      return { buildings: chunk.buildings, objects, scenery: grown, lamps };
    },
    terrainImage: (layer) => groundImage(description, host, layer),
  };
  return withBuildingScene(scene, host, planet.works.sitesIn);
}
