import {
  type Bounds,
  type ChunkKey,
  DEFAULT_CALENDAR,
  emptyChunk,
  type GroundPatch,
  METRE_NOTATION,
  NO_MODELS,
  touchesChunk,
  WORLD_REACH_METERS,
  type WorldSource,
} from '@portalspace/space';

export interface FlatDescription {
  type: 'flat';
  /** The water level, in metres. */
  sea?: number;
}

const BOUNDS: Bounds = {
  minX: -WORLD_REACH_METERS,
  minY: -WORLD_REACH_METERS,
  maxX: WORLD_REACH_METERS,
  maxY: WORLD_REACH_METERS,
};

function groundOf(chunk: ChunkKey): GroundPatch | undefined {
  if (!touchesChunk(BOUNDS, chunk)) return undefined;
  return {
    chunk,
    side: 1,
    heights: new Float32Array(4),
    surfaces: new Uint16Array(4),
    water: new Uint8Array(4),
    diagonals: new Uint8Array(1),
    allWater: false,
  };
}

/** Bare ground at z 0, for 40,000 km each way. */
export function createFlatSource({ sea }: Omit<FlatDescription, 'type'> = {}): WorldSource {
  const description: FlatDescription = { type: 'flat', ...(sea !== undefined && { sea }) };
  return {
    description,
    name: '',
    bounds: BOUNDS,
    calendar: DEFAULT_CALENDAR,
    notation: METRE_NOTATION,
    models: NO_MODELS,
    loadChunk: (key) => Promise.resolve({ ...emptyChunk(key), ground: groundOf(key), waterLevel: sea }),
    loadGround: (key) => Promise.resolve(groundOf(key)),
    loadRoom: () => Promise.resolve(undefined),
  };
}
