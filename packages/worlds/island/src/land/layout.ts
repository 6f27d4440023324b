import { landblockOf, LANDBLOCKS_PER_SIDE } from '@portalspace/dats';
import { CHUNK_METERS, type ChunkKey, clamp, createRandom } from '@portalspace/space';
import { between, length2 } from '@portalspace/kit/maths';

/** World metres. */
export interface Spot {
  x: number;
  y: number;
}

export interface Disc extends Spot {
  radius: number;
}

/** What the land needs to know of a settlement. Its metres are from its centre, which is the middle of a terrain cell. */
export interface SiteGround {
  /** Landblocks east and north of the town, on an island of the default size or larger. */
  offset: [east: number, north: number];
  /** The ground is level, and clear of scenery, this far in each direction. */
  levelMeters: number;
  /** Runs of road vertices. Roads from elsewhere join the last vertex of one. */
  streets: [x: number, y: number][][];
  /** Whether fields of corn surround it. */
  farmed: boolean;
}

export interface Site<Plan extends SiteGround = SiteGround> extends Spot {
  plan: Plan;
  landblock: ChunkKey;
}

/** Where the large things are. The first site is the town. */
export interface Layout<Plan extends SiteGround = SiteGround> {
  seed: number;
  size: number;
  firstColumn: number;
  firstRow: number;
  /** The square that may hold land; `radius` is half its side. */
  land: Disc;
  /** Features shrink by this on an island too small for them. */
  scale: number;
  sites: Site<Plan>[];
  mountain: Disc;
  lakes: Disc[];
  bay: Disc;
}

/** A site's centre, east and north of its landblock's corner. */
export const SITE_CENTER_METERS = 84;
/** Where players arrive when nothing says otherwise. */
const TOWN = { column: 0xa9, row: 0xb4 };
const FULL_SCALE_LANDBLOCKS = 14;

/** Gives each plan the free landblock nearest to the one it wants. A plan for which none is left is dropped. */
function placeSites<Plan extends SiteGround>(
  plans: Plan[],
  blocks: number[][],
  east: number,
  north: number,
): Site<Plan>[] {
  const free = [...blocks];
  return plans.slice(0, free.length).map((plan) => {
    const miss = ([column, row]: number[]): number =>
      length2(column - TOWN.column - east * plan.offset[0], row - TOWN.row - north * plan.offset[1]);
    const best = free.reduce((nearest, block) => (miss(block) < miss(nearest) ? block : nearest));
    const [[column, row]] = free.splice(free.indexOf(best), 1);
    const [x, y] = best.map((index) => index * CHUNK_METERS + SITE_CENTER_METERS);
    return { plan, landblock: landblockOf(column, row), x, y };
  });
}

export function layOut<Plan extends SiteGround>(seed: number, size: number, plans: Plan[]): Layout<Plan> {
  const random = createRandom(seed);
  // Two landblocks a side would be all ring, so the smallest worlds end at the shore.
  const ring = size >= 3 ? 1 : 0;
  const span = size - 2 * ring;
  const scale = Math.min(1, span / FULL_SCALE_LANDBLOCKS);
  const firstOf = (town: number, before: number): number => clamp(town - before - ring, 0, LANDBLOCKS_PER_SIDE - size);
  const firstColumn = firstOf(TOWN.column, Math.floor(span / 2));
  const firstRow = firstOf(TOWN.row, Math.floor(span / 2 - 2 * scale + 0.25));
  const blocks = Array.from({ length: span * span }, (_, i) => [
    firstColumn + ring + (i % span),
    firstRow + ring + Math.floor(i / span),
  ]);
  const east = random() < 0.5 ? scale : -scale;
  const sites = placeSites(plans, blocks, east, scale);
  const fromTown = (x: number, y: number, radius: number): Disc => ({
    x: sites[0].x + east * (x + between(random, -30, 30)),
    y: sites[0].y + scale * (y + between(random, -30, 30)),
    radius: scale * radius,
  });
  const [x, y] = [firstColumn, firstRow].map((first) => (first + size / 2) * CHUNK_METERS);
  return {
    seed,
    size,
    firstColumn,
    firstRow,
    land: { x, y, radius: (span * CHUNK_METERS) / 2 },
    scale,
    sites,
    mountain: fromTown(0, 690, 580),
    lakes: [fromTown(340, 150, 130), fromTown(-340, -50, 70)],
    bay: fromTown(60, -640, 430),
  };
}
