import { createFlatSource } from '@portalspace/flat';
import { plainMapLooks, rgbOf } from '@portalspace/space';
import type { OpenedWorld } from './opened.ts';

const TURF = 0x6f9c4b;

export function openFlat(sea: number | undefined): OpenedWorld {
  return {
    source: createFlatSource({ sea }),
    name: '',
    places: new Map(),
    findSpawn: () => Promise.resolve({ x: 0, y: 0 }),
    createMapLooks: () => plainMapLooks(rgbOf(TURF), sea),
    close: () => Promise.resolve(),
  };
}
