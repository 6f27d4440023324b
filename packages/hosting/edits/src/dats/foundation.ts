import { formatId } from '@portalspace/common';
import { groundOfVertex, isOnMap, type Records, type Region, terrainRecordId } from '@portalspace/dats';
import type { GroundType } from '@portalspace/protocol';
import type { WorldSource } from '@portalspace/space';
import type { Foundation } from '../foundation.ts';
import { datModelOf, isInDats } from './dat-objects.ts';
import { carriesLoad } from './footings.ts';
import type { UnbakedHeights } from './unbaked-heights.ts';

/** A terrain word has five bits for its type, and five for its scene slot. */
const VALUES = Array.from({ length: 32 }, (_, value) => value);

export function listGroundTypes({ texMerge, terrainTypes, sceneTypes = [] }: Region): GroundType[] {
  return texMerge.terrainTextures
    .filter(({ terrainType }) => terrainType < VALUES.length)
    .map(({ terrainType: type, textureId }) => {
      const { name, sceneTypes: slots } = terrainTypes.at(type) ?? { name: String(type), sceneTypes: [] };
      const grows = (slot: number): boolean => Boolean(sceneTypes[slots[slot]]?.scenes.length);
      const mixes = VALUES.filter((slot) => grows(slot) && slots.indexOf(slots[slot]) === slot);
      return { type, name, textureId, bare: VALUES.find((slot) => !grows(slot)), mixes };
    });
}

/** Dats can be shaped with brushes, have models of their own, and may have been baked. */
export function createDatFoundation(
  source: WorldSource,
  { records, region }: { records: Records; region: Region },
  unbaked?: UnbakedHeights,
): Foundation {
  return {
    source,
    ground: {
      heightTable: region.land.heightTable,
      hasType: (type) => region.texMerge.terrainTextures.some(({ terrainType }) => terrainType === type),
      async originalAt(chunk, vertex) {
        const found = isOnMap(chunk) ? await records.find('LandBlock', terrainRecordId(chunk)) : undefined;
        return found?.ok ? groundOfVertex(found.value, vertex) : undefined;
      },
      carriesLoad: (vertex) => carriesLoad(records, vertex),
      hasNoPads: true,
      unbaked,
    },
    async faultInModel(blueprint) {
      const model = datModelOf(blueprint);
      const isThere = !model || (await records.find(model.type, model.id)).ok;
      return isThere ? undefined : `the dats have no model ${formatId(model.id)}`;
    },
    isBaked: (chunk, placement) => isInDats(records, chunk, placement),
  };
}
