// The ground as triangles, a tile at a time.
import { type ChunkCollision, type CollisionSpace, waterLevelAt } from '@portalspace/mover';
import {
  add,
  CHUNK_METERS,
  chunkAt,
  type ChunkKey,
  chunkKey,
  clamp,
  createGroundSample,
  Diagonal,
  type GroundGrid,
  type GroundPatch,
  isIndoors,
  type Point,
  sampleGround,
  subtract,
  type Terrain,
  times,
  type Vec3,
} from '@portalspace/space';

const TILE_METERS = 48;
const COARSE_METERS = 12;
/** Half the spacing of an ADT tile's vertices, whose ground therefore comes out exact. */
const TERRAIN_STEP_METERS = 25 / 24;
/** How far the bed lies under ground that is itself the surface of shallow water. */
const WADING_METERS = 0.9;
/**
 * A body that slides over the edge of a mesh trips on it. Each tile therefore has a rim of its neighbours' squares, which
 * sinks too gently for Jolt to count the bend as an edge, and ends under their surface.
 */
const RIM_DEPTH_METERS = 0.04;
const RIM_METERS = 8;

/** The heights of a square's south-west, south-east, north-east and north-west corners, and its `Diagonal`. */
type GroundSquare = [number, number, number, number, number];

/** The ground as a grid of squares, which goes on beyond the chunk. */
interface Lattice extends Pick<GroundGrid, 'west' | 'south' | 'squareWidth' | 'squareDepth'> {
  squareAt(column: number, row: number): GroundSquare | undefined;
}

export type ChunkReader = (key: ChunkKey) => ChunkCollision | undefined;

const fromOrigin = (meters: number): Omit<Lattice, 'squareAt'> => ({
  west: 0,
  south: 0,
  squareWidth: meters,
  squareDepth: meters,
});

function latticeOfGrid(grid: GroundGrid): Lattice {
  const { columns, rows, heights, diagonals } = grid;
  return {
    ...grid,
    squareAt(column, row) {
      if (column < 0 || row < 0 || column >= columns || row >= rows) return undefined;
      const at = column * (rows + 1) + row;
      const diagonal = diagonals[column * rows + row];
      return [heights[at], heights[at + rows + 1], heights[at + rows + 2], heights[at + 1], diagonal];
    },
  };
}

function latticeOfPatches({ side, exact }: GroundPatch, read: ChunkReader): Lattice {
  if (exact) return latticeOfGrid(exact);
  return {
    ...fromOrigin(CHUNK_METERS / side),
    squareAt(column, row) {
      const [east, north] = [Math.floor(column / side), Math.floor(row / side)];
      const patch = read(chunkKey(east, north))?.ground;
      if (patch?.side !== side) return undefined;
      const [x, y] = [column - east * side, row - north * side];
      const bed = (at: number): number => patch.heights[at] - (patch.water[at] ? WADING_METERS : 0);
      const at = x * (side + 1) + y;
      return [bed(at), bed(at + side + 1), bed(at + side + 2), bed(at + 1), patch.diagonals[x * side + y]];
    },
  };
}

function latticeOfTerrain(terrain: Terrain, onUnloaded: () => void): Lattice {
  const meters = TERRAIN_STEP_METERS;
  const bedAt = (column: number, row: number): number => {
    const ground = terrain.groundAt(column * meters, row * meters);
    if (!ground.ok && ground.code === 'not_loaded') onUnloaded();
    return ground.ok ? ground.z - (ground.waterDepth || 0) : NaN;
  };
  const corners = new Map<number, number>();
  const cornerAt = (column: number, row: number, otherwise: number): number => {
    const key = ((column & 0xff) << 8) | (row & 0xff);
    if (!corners.has(key)) corners.set(key, bedAt(column, row));
    return Number.isFinite(corners.get(key)) ? corners.get(key)! : otherwise;
  };
  return {
    ...fromOrigin(meters),
    squareAt(column, row) {
      const middle = bedAt(column + 0.5, row + 0.5);
      if (!Number.isFinite(middle)) return undefined;
      const [sw, se] = [cornerAt(column, row, middle), cornerAt(column + 1, row, middle)];
      const [ne, nw] = [cornerAt(column + 1, row + 1, middle), cornerAt(column, row + 1, middle)];
      const isRising = Math.abs(sw + ne - 2 * middle) <= Math.abs(se + nw - 2 * middle);
      return [sw, se, ne, nw, isRising ? Diagonal.southWestToNorthEast : Diagonal.southEastToNorthWest];
    },
  };
}

const TRIANGLES: Record<number, number[][]> = {
  [Diagonal.southWestToNorthEast]: [
    [0, 1, 2],
    [0, 2, 3],
  ],
  [Diagonal.southEastToNorthWest]: [
    [0, 1, 3],
    [1, 2, 3],
  ],
  [Diagonal.hole]: [],
};

/** The side of the tiles that a chunk's ground is cut into. Coarse ground is one tile, so that few lie under a body. */
export function tileMetersOf({ terrain }: CollisionSpace, patch: GroundPatch | undefined): number {
  const squareMeters = terrain || !patch ? 0 : (patch.exact?.squareWidth ?? CHUNK_METERS / patch.side);
  return squareMeters >= COARSE_METERS ? CHUNK_METERS : TILE_METERS;
}

/** The part of a convex outline on one side of a line. `side` is 1 to keep what is less, or −1. */
function clip(outline: Vec3[], axis: number, limit: number, side: number): Vec3[] {
  const beyond = (corner: Vec3): number => side * (corner[axis] - limit);
  if (outline.every((corner) => beyond(corner) <= 0)) return outline;
  return outline.flatMap((from, i) => {
    const to = outline[(i + 1) % outline.length];
    const kept = beyond(from) <= 0 ? [from] : [];
    if (beyond(from) * beyond(to) >= 0) return kept;
    return [...kept, add(from, times(subtract(to, from), beyond(from) / (beyond(from) - beyond(to))))];
  });
}

/** Cuts a triangle that lies outside a tile down to the rim, and sinks it. */
function rimOf(triangle: Vec3[], least: number[], most: number[], slope: number): Vec3[] {
  let outline = triangle;
  for (const axis of [0, 1])
    outline = clip(clip(outline, axis, most[axis] + RIM_METERS, 1), axis, least[axis] - RIM_METERS, -1);
  const sunk = outline.map(([x, y, z]): Vec3 => {
    const outside = Math.max(0, least[0] - x, x - most[0], least[1] - y, y - most[1]);
    return [x, y, z - outside * slope];
  });
  return sunk.slice(2).flatMap((corner, i) => [sunk[0], sunk[i + 1], corner]);
}

/** The triangles of a tile, from its south-west corner. `isWhole` is false while a part of a `Terrain` has yet to load. */
export function meshTile(
  space: CollisionSpace,
  read: ChunkReader,
  x: number,
  y: number,
): { corners: number[]; isWhole: boolean } {
  const mesh = { corners: [] as number[], isWhole: true };
  const patch = read(chunkAt(x, y))?.ground;
  const lattice = space.terrain
    ? latticeOfTerrain(space.terrain, () => (mesh.isWhole = false))
    : patch && latticeOfPatches(patch, read);
  if (!lattice) return mesh;
  const meters = tileMetersOf(space, patch);
  const { squareWidth: width, squareDepth: depth } = lattice;
  const [left, bottom] = [x - lattice.west, y - lattice.south];
  const [west, south] = [Math.floor(left / width), Math.floor(bottom / depth)];
  const [east, north] = [Math.ceil((left + meters) / width), Math.ceil((bottom + meters) / depth)];
  const slope = RIM_DEPTH_METERS / clamp(Math.min(width, depth), 0.6, RIM_METERS);
  const least = [west * width - left, south * depth - bottom];
  const most = [east * width - left, north * depth - bottom];
  for (let column = west - 1; column <= east; column++) {
    for (let row = south - 1; row <= north; row++) {
      const square = lattice.squareAt(column, row);
      if (!square) continue;
      const isRim = column < west || column === east || row < south || row === north;
      for (const corners of TRIANGLES[square[4]]) {
        const triangle = corners.map((corner): Vec3 => {
          const [i, j] = [column + (corner === 1 || corner === 2 ? 1 : 0), row + (corner >> 1)];
          return [i * width - left, j * depth - bottom, square[corner]];
        });
        for (const corner of isRim ? rimOf(triangle, least, most, slope) : triangle) mesh.corners.push(...corner);
      }
    }
  }
  return mesh;
}

const sample = createGroundSample();

/** Refilled by `soundAt`. Each is −Infinity where there is none. */
const sounding = { bed: 0.5, water: 0.5 };

/** The height of the water's surface, and one that the ground is no lower than. */
export function soundAt(space: CollisionSpace, { x, y }: Point, cell: number): Readonly<typeof sounding> {
  let z = NaN;
  let wading = 0;
  if (!isIndoors(cell)) {
    const answer = space.terrain?.groundAt(x, y);
    const patch = answer ? undefined : space.chunks.get(chunkAt(x, y))?.ground;
    const ground = answer?.ok ? answer : patch && sampleGround(patch, x, y, sample);
    z = ground ? ground.z : NaN;
    wading = ground?.waterDepth ? (answer ? ground.waterDepth : WADING_METERS) : 0;
  }
  sounding.bed = Number.isNaN(z) ? -Infinity : z - wading;
  sounding.water = Math.max(waterLevelAt(space, { x, y, cell }), wading > 0 && !Number.isNaN(z) ? z : -Infinity);
  return sounding;
}
