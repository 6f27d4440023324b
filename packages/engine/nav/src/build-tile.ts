import type { Point } from '@portalspace/space';
import * as rc from 'recast-navigation';
import type { Surface } from './surfaces.ts';
import { BORDER_METERS, flagOf, Footing, type Sheet, SQUARE_METERS, type Tile, TILE_METERS } from './tiles.ts';

// Recast's axes are x east, y up and z north, measured from the navmesh's origin.

const CELL_METERS = 0.2;
const CELL_HEIGHT_METERS = 0.05;
/**
 * A wall takes every cell that it touches, so two more keep a walker 0.4 to 0.6 m from it. No gap under 1 m is ever
 * open, and the body is 0.96 m wide.
 */
const RADIUS_CELLS = 2;
/** 1.75 m. Rounding takes up to 0.1 m from a doorway, and the body is 1.83 m tall. */
const HEIGHT_CELLS = 35;
/** Beside a longer drop, a cell is a ledge. */
const DROP_CELLS = 12;
/** A patch of under a square metre, such as the top of a barrel, is no place to walk. */
const ISLAND_CELLS_MIN = 25;
const MERGED_REGION_CELLS = 400;
const OUTLINE_ERROR_CELLS = 1;
const EDGE_CELLS_MAX = 60;
/** Surfaces this close in height are one. */
const MERGE_CELLS = 4;
const CORNERS_PER_POLYGON = 6;
const DETAIL_SPACING_METERS = 3;
const DETAIL_ERROR_METERS = 0.3;

function expectDone(step: string, succeeded: boolean): void {
  if (!succeeded) throw new Error(`Recast could not ${step}`);
}

/** A floor, and copies of it a cell to each side. That gives back at its ledges what is kept clear of walls. */
function widened(surface: Surface): Surface[] {
  const { corners, footing } = surface;
  if (footing === Footing.none) return [surface];
  const shifted = (east: number, north: number): Surface => ({
    corners: corners.map(([x, y, z]) => [x + east, y + north, z]),
    footing,
  });
  return [surface, ...[-CELL_METERS, CELL_METERS].flatMap((meters) => [shifted(meters, 0), shifted(0, meters)])];
}

function rasterize(
  context: rc.RecastBuildContext,
  field: rc.RecastHeightfield,
  surfaces: Surface[],
  origin: Point,
  tile: Tile,
): void {
  const positions: number[] = [];
  const footings: number[] = [];
  let [lowest, highest] = [Infinity, -Infinity];
  for (const { corners, footing } of surfaces) {
    for (let i = 2; i < corners.length; i++) {
      for (const [x, y, z] of [corners[0], corners[i - 1], corners[i]]) {
        positions.push(x - origin.x, z, y - origin.y);
        lowest = Math.min(lowest, z);
        highest = Math.max(highest, z);
      }
      footings.push(footing);
    }
  }
  const [west, south] = [tile.x * TILE_METERS - BORDER_METERS, tile.y * TILE_METERS - BORDER_METERS];
  const cells = Math.round(SQUARE_METERS / CELL_METERS);
  const least: rc.Vector3Tuple = [west, Math.floor(lowest) - 1, south];
  const greatest: rc.Vector3Tuple = [west + SQUARE_METERS, highest + 1, south + SQUARE_METERS];
  expectDone(
    'allocate',
    rc.createHeightfield(context, field, cells, cells, least, greatest, CELL_METERS, CELL_HEIGHT_METERS),
  );

  const [vertices, indices, areas] = [new rc.FloatArray(), new rc.IntArray(), new rc.UnsignedCharArray()];
  vertices.copy(positions);
  indices.copy(Array.from({ length: 3 * footings.length }, (_, index) => index));
  areas.copy(footings);
  expectDone(
    'rasterize',
    rc.rasterizeTriangles(context, vertices, 3 * footings.length, indices, areas, footings.length, field, MERGE_CELLS),
  );
  for (const array of [vertices, indices, areas]) array.destroy();
}

function toDetour(
  polygons: rc.RecastPolyMesh,
  detail: rc.RecastPolyMeshDetail,
  tile: Tile,
): rc.UnsignedCharArray | undefined {
  for (let i = 0; i < polygons.npolys(); i++) polygons.setFlags(i, flagOf(polygons.areas(i)));
  const params = new rc.NavMeshCreateParams();
  params.setPolyMeshCreateParams(polygons);
  params.setPolyMeshDetailCreateParams(detail);
  params.setWalkableHeight(HEIGHT_CELLS * CELL_HEIGHT_METERS);
  params.setWalkableRadius(RADIUS_CELLS * CELL_METERS);
  params.setWalkableClimb(DROP_CELLS * CELL_HEIGHT_METERS);
  params.setCellSize(CELL_METERS);
  params.setCellHeight(CELL_HEIGHT_METERS);
  params.setBuildBvTree(true);
  params.setTileX(tile.x);
  params.setTileY(tile.y);
  const { success, navMeshData } = rc.createNavMeshData(params);
  params.destroy();
  return success ? navMeshData : undefined;
}

/** A tile for Detour, or nothing if there is nowhere to stand in it. */
export function buildTile(
  surfaces: Surface[],
  { origin, stepMeters, isDaring }: Sheet,
  tile: Tile,
): rc.UnsignedCharArray | undefined {
  if (surfaces.length === 0) return undefined;
  const climb = Math.round(stepMeters / CELL_HEIGHT_METERS);
  const context = new rc.RecastBuildContext(false);
  const field = rc.allocHeightfield();
  const compact = rc.allocCompactHeightfield();
  const outlines = rc.allocContourSet();
  const polygons = rc.allocPolyMesh();
  const detail = rc.allocPolyMeshDetail();
  try {
    rasterize(context, field, isDaring ? surfaces.flatMap(widened) : surfaces, origin, tile);
    rc.filterLowHangingWalkableObstacles(context, climb, field);
    if (!isDaring) rc.filterLedgeSpans(context, HEIGHT_CELLS, DROP_CELLS, field);
    rc.filterWalkableLowHeightSpans(context, HEIGHT_CELLS, field);
    const border = Math.round(BORDER_METERS / CELL_METERS);
    const isBuilt =
      rc.buildCompactHeightfield(context, HEIGHT_CELLS, climb, field, compact) &&
      rc.erodeWalkableArea(context, RADIUS_CELLS, compact) &&
      rc.buildDistanceField(context, compact) &&
      rc.buildRegions(context, compact, border, ISLAND_CELLS_MIN, MERGED_REGION_CELLS) &&
      rc.buildContours(context, compact, OUTLINE_ERROR_CELLS, EDGE_CELLS_MAX, outlines) &&
      rc.buildPolyMesh(context, outlines, CORNERS_PER_POLYGON, polygons) &&
      rc.buildPolyMeshDetail(context, polygons, compact, DETAIL_SPACING_METERS, DETAIL_ERROR_METERS, detail);
    return isBuilt ? toDetour(polygons, detail, tile) : undefined;
  } finally {
    rc.freePolyMeshDetail(detail);
    rc.freePolyMesh(polygons);
    rc.freeContourSet(outlines);
    rc.freeCompactHeightfield(compact);
    rc.freeHeightfield(field);
    context.destroy();
  }
}
