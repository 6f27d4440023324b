// Streams the ground of a world that is drawn as tiles.
import { planTiles, type Preset, rangeOf, type Scene, tileAt, type Tiling, vantageOver } from '@portalspace/frame';
import type { Point } from '@portalspace/space';
import { anchorOfTile } from '@portalspace/space/scene';
import type { ImageStream } from './image-stream.ts';
import { type Store, tileKeyOf } from './store.ts';

/** How the viewer is moving. A jump is no motion. */
export interface Motion {
  /** Metres a second. */
  east: number;
  north: number;
  hasteMeters: number;
}

export interface TileNeeds {
  motion: Motion;
  /** It holds until the first picture, and again after a jump. */
  isFirst: boolean;
  /** That picture is a player's, who would rather start and see the detail follow. */
  isHurried: boolean;
}

interface TileRound {
  store: Store;
  images: Pick<ImageStream, 'useTerrain'>;
  preset: Preset;
  viewer: Point;
  shown?: Scene;
}

/** Up to this speed, which is more than a car's, all the detail is loaded. */
const HASTE_FROM_METERS_A_SECOND = 110;
/** Beyond it, no tile is loaded that the viewer would pass in less than about this long. */
const HASTE_SECONDS = 0.7;
const SETTLING_SECONDS = 0.25;
/** Tiles are loaded for where the viewer will be after this long, and for this much more than their range. */
const AHEAD = { seconds: 0.6, margin: 1.12 };
/** A hurried first picture has each level out to this share of its range, which is under half of the tiles. */
const HURRIED_MARGIN = 0.4;
/** Ground that is this many levels coarser than it should be is not worth showing after a jump. */
const COARSER_LEVELS_MAX = 3;

/** Takes the viewer's place in each frame. */
export function createMotionWatch(): (viewer: Point, nowMs: number) => Motion {
  let last: { viewer: Point; nowMs: number; speed: number } | undefined;
  let motion: Motion = { east: 0, north: 0, hasteMeters: 0 };
  return (viewer, nowMs) => {
    const seconds = last ? (nowMs - last.nowMs) / 1000 : 0;
    if (!last || seconds <= 0) {
      last ??= { viewer, nowMs, speed: 0 };
      return motion;
    }
    const [east, north] = [(viewer.x - last.viewer.x) / seconds, (viewer.y - last.viewer.y) / seconds];
    const speed = Math.hypot(east, north);
    const steady = Math.min(speed, last.speed);
    const wanted = HASTE_SECONDS * Math.max(0, steady - HASTE_FROM_METERS_A_SECOND);
    const eased = motion.hasteMeters + (wanted - motion.hasteMeters) * Math.min(1, seconds / SETTLING_SECONDS);
    const share = steady / (speed || 1);
    motion = { east: east * share, north: north * share, hasteMeters: eased < 1 ? 0 : eased };
    last = { viewer, nowMs, speed };
    return motion;
  };
}

/**
 * Asks for the tiles around the viewer, and for the models of their undergrowth. The first picture does without
 * those that are only wanted ahead of time.
 */
export function streamTiles(
  { store, images, preset, viewer, shown }: TileRound,
  { motion, isFirst, isHurried }: TileNeeds,
  addModel: (modelId: number, meters: number) => void,
): { tiling: Tiling; liftMeters: number; arrived: boolean } {
  const { east, north, hasteMeters } = motion;
  const before = { roots: [], tiles: [], ...shown?.tiling, hasteMeters };
  const vantage = vantageOver(before, [viewer.x, viewer.y, viewer.z]);
  const ahead = { ...vantage, x: viewer.x + AHEAD.seconds * east, y: viewer.y + AHEAD.seconds * north };
  const planned = planTiles({
    side: preset.tileSquares,
    vantages: [vantage, ahead],
    margin: isHurried ? HURRIED_MARGIN : isFirst ? 1 : AHEAD.margin,
    want(address) {
      const tile = store.tiles.want(tileKeyOf(address));
      return tile && images.useTerrain(tile.mesh.layers, vantage.liftMeters) ? tile : undefined;
    },
  });
  const tiling = { ...planned, hasteMeters };
  for (const { address, undergrowth } of tiling.tiles) {
    const [x, y] = anchorOfTile(address);
    for (const { modelId, matrices } of undergrowth)
      addModel(modelId, Math.hypot(x + matrices[3] - viewer.x, y + matrices[7] - viewer.y));
  }
  const under = tileAt(tiling, viewer.x, viewer.y)?.address;
  const finest = Math.max(vantage.liftMeters, rangeOf({ side: preset.tileSquares, level: 0 }));
  const isFineEnough = under !== undefined && rangeOf(under) <= finest * 2 ** (COARSER_LEVELS_MAX + 1);
  return { tiling, liftMeters: vantage.liftMeters, arrived: hasteMeters > 0 || isFineEnough };
}
