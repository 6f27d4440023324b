// Finds where players would be meant to stand in a level that does not say.
import { type Bounds, clamp, headingOf, type Place } from '@portalspace/space';
import { type Grid, gridOver, rasterize } from './raster.ts';
import { Flag, type Soup, trianglesWith } from './soup.ts';

const CELL_METERS = 0.4;
const CELLS_PER_SIDE_MAX = 320;
/** The square around the origin is searched first, at full resolution. */
const NEAR_METERS = (CELL_METERS * CELLS_PER_SIDE_MAX) / 2;
const HEADROOM_METERS = 1.9;
const WALKABLE_UP = 0.7;
const SAME_METERS = 0.01;
/** A roof may be wider than the floors under it, so the lowest region that has this share of the widest is taken. */
const REGION_SHARE = 0.4;
/** More cells than this from the nearest wall or ledge are no better. */
const CLEARANCE_CELLS = 5;
/** With so much of its floor under something, a level is indoors. */
const INDOORS_SHARE = 0.8;

interface Spot {
  cell: number;
  z: number;
  /** The height of what is over it. */
  ceiling: number;
  neighbours: Spot[];
}

export interface Standing {
  place: Place;
  /** Indoors, the height of most of the ceiling. Otherwise infinite. */
  ceiling: number;
}

const toCentimeter = (meters: number): number => Math.round(100 * meters) / 100;

function spotsOn(soup: Soup, grid: Grid): Spot[] {
  const lines = new Map<number, { z: number; isFloor: boolean; endsBody: boolean }[]>();
  rasterize(soup, trianglesWith(soup, Flag.collides), grid, ({ cell, triangle, z, up }) => {
    const flags = soup.flags[triangle];
    const showsBack = flags & Flag.sheet && flags & Flag.twoSided;
    const face = {
      z,
      isFloor: (showsBack ? Math.abs(up) : up) >= WALKABLE_UP,
      endsBody: up > 0 && !(flags & Flag.sheet),
    };
    if (!lines.get(cell)?.push(face)) lines.set(cell, [face]);
  });
  const byCell = new Map<number, Spot[]>();
  for (const [cell, faces] of lines) {
    faces.sort((a, b) => a.z - b.z);
    const spots: Spot[] = [];
    for (const { z, isFloor } of faces) {
      if (!isFloor || z - (spots.at(-1)?.z ?? -Infinity) < SAME_METERS) continue;
      const above = faces.find((face) => face.z > z + SAME_METERS);
      const ceiling = above?.z ?? Infinity;
      if (!above?.endsBody && ceiling - z >= HEADROOM_METERS) spots.push({ cell, z, ceiling, neighbours: [] });
    }
    byCell.set(cell, spots);
  }
  const { columns, meters } = grid;
  const all = [...byCell.values()].flat();
  for (const spot of all) {
    for (const beside of [spot.cell + columns, ...((spot.cell + 1) % columns > 0 ? [spot.cell + 1] : [])]) {
      const other = byCell.get(beside)?.find(({ z }) => Math.abs(z - spot.z) <= meters);
      other?.neighbours.push(spot);
      if (other) spot.neighbours.push(other);
    }
  }
  return all;
}

function mainRegionOf(spots: Spot[]): Spot[] {
  const left = new Set(spots);
  const regions: Spot[][] = [];
  for (const start of left) {
    const region = [start];
    left.delete(start);
    for (const { neighbours } of region) for (const next of neighbours) if (left.delete(next)) region.push(next);
    regions.push(region);
  }
  const widest = regions.reduce((most, { length }) => Math.max(most, length), 0);
  const heightOf = (region: Spot[]): number => region.reduce((sum, { z }) => sum + z, 0) / region.length;
  return regions
    .filter(({ length }) => length >= REGION_SHARE * widest)
    .toSorted((a, b) => heightOf(a) - heightOf(b))[0];
}

/** Those that are furthest from its edges. */
function heartOf(region: Spot[]): Spot[] {
  let heart = region;
  for (let cells = 0; cells < CLEARANCE_CELLS; cells++) {
    const kept = new Set(heart);
    const inner = heart.filter(({ neighbours }) => neighbours.filter((next) => kept.has(next)).length >= 4);
    if (inner.length === 0) break;
    heart = inner;
  }
  return heart;
}

function standingOn(soup: Soup, grid: Grid, x: number, y: number): Standing | undefined {
  const spots = spotsOn(soup, grid);
  if (spots.length === 0) return undefined;
  const region = mainRegionOf(spots);
  const { west, south, columns, meters } = grid;
  const placeOf = ({ cell, z }: Spot): Place => ({
    x: toCentimeter(west + ((cell % columns) + 0.5) * meters),
    y: toCentimeter(south + (Math.floor(cell / columns) + 0.5) * meters),
    z,
  });
  const metersTo = (place: Place): number => Math.hypot(place.x - x, place.y - y);
  const ceilings = Float64Array.from(region, ({ ceiling }) => ceiling).toSorted();
  const isIndoors = ceilings[Math.floor(INDOORS_SHARE * ceilings.length)] < Infinity;
  const start = heartOf(isIndoors ? region : region.filter(({ ceiling }) => ceiling === Infinity))
    .map(placeOf)
    .reduce((best, place) => (metersTo(place) < metersTo(best) ? place : best));
  const [east, north] = (['x', 'y'] as const).map((axis) =>
    Math.round(region.reduce((sum, spot) => sum + placeOf(spot)[axis] - start[axis], 0) / region.length),
  );
  return {
    place: { ...start, heading: headingOf(east, north) },
    ceiling: isIndoors ? ceilings[ceilings.length >> 1] : Infinity,
  };
}

/** On the main floor, clear of walls, as near to the origin as may be, and facing the floor's middle. Nothing if there is no floor. */
export function findStanding(soup: Soup, bounds: Bounds): Standing | undefined {
  const [x, y] = [clamp(0, bounds.minX, bounds.maxX), clamp(0, bounds.minY, bounds.maxY)];
  const near = {
    minX: Math.max(bounds.minX, x - NEAR_METERS),
    minY: Math.max(bounds.minY, y - NEAR_METERS),
    maxX: Math.min(bounds.maxX, x + NEAR_METERS),
    maxY: Math.min(bounds.maxY, y + NEAR_METERS),
  };
  const search = (area: Bounds): Standing | undefined =>
    standingOn(soup, gridOver(area, CELL_METERS, CELLS_PER_SIDE_MAX), x, y);
  return search(near) ?? search(bounds);
}
