// Meshes one tile of a planet.
import { Growth } from '@portalspace/land/brush-codes';
import {
  chunkAt,
  type ChunkEdit,
  combineRotations,
  createPacer,
  lerp,
  normalizeRotation,
  type Placement,
  rotationOfHeading,
  type Vec3,
} from '@portalspace/space';
import {
  anchorOfTile,
  boundsOfTile,
  FIRST_WATER_LAYER,
  GROUND_LOOK_FLOATS,
  GroundLook,
  groupByModel,
  hemOf,
  type LandTile,
  reachOfTile,
  SKIRT_LINES,
  squareMetersOf,
  TERRAIN_VERTEX_BYTES,
  type TerrainMesh,
  type TileAddress,
  TileLayer,
  writeTileVertex,
} from '@portalspace/space/scene';
import { choose, undergrowthAt } from '../flora/mixes.ts';
import { keyOfPlant, type Plant } from '../flora/plants.ts';
import type { GroundCover } from '../ground/cover.ts';
import { dice, saltOf } from '../land/noise.ts';
import type { Planet } from '../planet.ts';
import { type Lattice, lookOver, type Looks, SHEET_SQUARE_METERS_MAX } from './looks.ts';
import { meshSheet } from './sheet.ts';

export interface TileOrder {
  address: TileAddress;
  /** Those of the chunks within `reachOfTile`. */
  edits: readonly ChunkEdit[];
  /** How thickly small plants grow. */
  scenery: number;
  /** In place of the climate's. */
  turfColor?: Vec3;
}

/** In widths of a square. */
const SKIRT_DEPTH = 3;
const LAYERS = [...Object.values(TileLayer), FIRST_WATER_LAYER];
/** This share of the vertices may have a small plant. */
const SOWN_SHARE = 0.6;

function meshGround({ west, south, side, meters }: Lattice, anchor: Vec3, own: Looks, coarse: Looks): TerrainMesh {
  const count = (side + 1) * (side + 1);
  const vertices = new Uint8Array((count + SKIRT_LINES * (side + 1)) * TERRAIN_VERTEX_BYTES);
  const floats = new Float32Array(vertices.buffer);
  const [look, next] = [0, 1].map(() => new Float32Array(GROUND_LOOK_FLOATS));
  const place: Vec3 = [0.5, 0.5, meters];
  let [lowMeters, highMeters] = [Infinity, -Infinity];
  for (let vertex = 0; vertex < count; vertex++) {
    const column = Math.floor(vertex / (side + 1));
    const row = vertex % (side + 1);
    // The ends of the next level's edge that it lies on, which may be a square's diagonal, or else one vertex twice.
    const first = (((column + 1) >> 1) * (side / 2 + 1) + (row >> 1)) * GROUND_LOOK_FLOATS;
    const second = ((column >> 1) * (side / 2 + 1) + ((row + 1) >> 1)) * GROUND_LOOK_FLOATS;
    for (let i = 0; i < GROUND_LOOK_FLOATS; i++) {
      look[i] = own.floats[vertex * GROUND_LOOK_FLOATS + i];
      next[i] = (coarse.floats[first + i] + coarse.floats[second + i]) / 2;
    }
    place[0] = west - anchor[0] + column * meters;
    place[1] = south - anchor[1] + row * meters;
    writeTileVertex(vertices, floats, vertex, place, look, next);
    lowMeters = Math.min(lowMeters, look[GroundLook.z], next[GroundLook.z]);
    highMeters = Math.max(highMeters, look[GroundLook.z], next[GroundLook.z], own.waters[vertex]);
  }
  for (let skirt = 0; skirt < SKIRT_LINES * (side + 1); skirt++) {
    const from = hemOf(side, Math.floor(skirt / (side + 1)), skirt % (side + 1)) * TERRAIN_VERTEX_BYTES;
    const to = (count + skirt) * TERRAIN_VERTEX_BYTES;
    vertices.copyWithin(to, from, from + TERRAIN_VERTEX_BYTES);
    floats[to / 4 + 2] -= SKIRT_DEPTH * meters;
  }
  const indices = new Uint16Array();
  return { vertices, indices, style: 'tile', layers: LAYERS, hasWater: false, lowMeters, highMeters };
}

/** In the square north-east of a vertex, and leaning with the ground. */
function sprout(plant: Plant, vertex: number, lattice: Lattice, { floats }: Looks, salt: number): Placement {
  const { west, south, side, meters } = lattice;
  const [x, y] = [west + meters * Math.floor(vertex / (side + 1)), south + meters * (vertex % (side + 1))];
  const [s, t, turn, size] = [1, 2, 3, 4].map((use) => dice(x, y, salt + use));
  const read = (step: number, field: number): number => floats[(vertex + step) * GROUND_LOOK_FLOATS + field];
  const [southern, northern] = [0, 1].map((up) => lerp(read(up, GroundLook.z), read(up + side + 1, GroundLook.z), s));
  const lean = normalizeRotation({ w: 2, x: -read(0, GroundLook.normal + 1), y: read(0, GroundLook.normal), z: 0 });
  return {
    modelId: keyOfPlant(plant),
    origin: [x + s * meters, y + t * meters, lerp(southern, northern, t)],
    rotation: combineRotations(lean, rotationOfHeading(360 * turn)),
    scale: 0.75 + 0.4 * size,
  };
}

export async function meshTile(planet: Planet, { address, edits, scenery, turfColor }: TileOrder): Promise<LandTile> {
  const { side, level } = address;
  const { seed, sea } = planet.land.shape;
  const { minX: west, minY: south } = boundsOfTile(address);
  const [meters, anchor, salt] = [squareMetersOf(level), anchorOfTile(address), saltOf(seed, 70)];
  const [survey, coarseSurvey] = await Promise.all(
    [meters, 2 * meters].map((drawnMeters) =>
      planet.survey({ bounds: reachOfTile(address), drawnMeters, edits }, createPacer()),
    ),
  );
  function dress(cover: GroundCover): void {
    if (turfColor) cover.color.set(turfColor);
    if (scenery === 0) cover.woods = 0;
  }

  const lattice = { west, south, side, meters };
  const sown: [Plant, vertex: number][] = [];
  const own = lookOver(survey, lattice, sea, (column, row, spot, cover) => {
    dress(cover);
    if (level > 0 || column === side || row === side || spot.z < spot.water - 0.3) return;
    const [x, y] = [west + column * meters, south + row * meters];
    const plant = choose(undergrowthAt(cover, spot), dice(x, y, salt) / (SOWN_SHARE * scenery));
    // It spreads over its square and a little more.
    const isFree = (corner: number): boolean =>
      survey.growthAt(x + (2 * (corner & 1) - 0.5) * meters, y + ((corner & 2) - 0.5) * meters) !== Growth.none;
    if (plant && [0, 1, 2, 3].every(isFree)) sown.push([plant, column * (side + 1) + row]);
  });
  const coarseLattice = { west, south, side: side / 2, meters: 2 * meters };
  const coarse = lookOver(coarseSurvey, coarseLattice, sea, (_column, _row, _spot, cover) => dress(cover));
  const sheet = meters <= SHEET_SQUARE_METERS_MAX ? meshSheet(lattice, anchor, own, sea) : undefined;
  const plants = sown.map(([plant, vertex]) => sprout(plant, vertex, lattice, own, salt));
  return {
    address,
    mesh: meshGround(lattice, anchor, own, coarse),
    water: sheet && { ...sheet, levels: own.waters },
    undergrowth: groupByModel(plants, chunkAt(anchor[0], anchor[1])),
  };
}
