import { type AssetLibrary, download } from '@portalspace/client';
import {
  MAP_SEA_COLOR,
  TILE_LEVEL_MAX,
  TILE_PIXELS,
  type TileAddress,
  tileMeters,
  tilePath,
} from '@portalspace/protocol';
import { type Bounds, clamp } from '@portalspace/space';
import { cssColor } from '../hud/colors.ts';
import { apart, type Lens, toMeters, toPixels } from './lens.ts';

/** A quarter of a megabyte each. Beyond this many, the one drawn longest ago is dropped. */
const TILES_MAX = 256;
/** Half of a browser's connections stay free for the world itself. */
const LOADS_MAX = 3;
/** A larger screen gets coarser tiles, to spare the host's uplink. */
const SHOWN_MAX = 80;
const RETRY_MS = 5000;
/** A tile that is still to come is taken from one up to this much coarser. */
const ENLARGED_LEVELS_MAX = 9;
/** Where a tile is still to come. The sea's colour there would put towns under water. */
const BLANK_COLOR = '#e3d2aa';

export interface Tile {
  image: ImageBitmap;
}

/** Where a map's tiles come from. */
export interface TileSource<Loaded extends Tile> {
  bounds: Bounds;
  levelMax: number;
  loadsMax: number;
  /** Of the screen's pixels to a CSS pixel. A finer screen gets no finer tiles. */
  densityMax: number;
  /** Where there is nothing to show yet, a tile that is so many levels coarser is asked for first. */
  previewLevels: number;
  load(address: TileAddress): Promise<Loaded>;
}

interface Entry<Loaded> {
  address: TileAddress;
  tile?: Loaded;
  isLoading?: boolean;
  /** Until then it need not be asked for. */
  freshUntilMs: number;
}

export interface Tiles<Loaded extends Tile = Tile> {
  /**
   * Draws what has arrived, and asks for the rest in place of what the last call wanted, unless the lens is only passing.
   * Returns the tiles of about the right detail that it drew.
   */
  draw(context: CanvasRenderingContext2D, lens: Lens, isResting?: boolean): Loaded[];
  /** Goes up whenever there is something new to draw. */
  readonly version: number;
  /** Whether the last `draw` had all its tiles. */
  readonly isComplete: boolean;
  /** The terrain has changed. What is shown stays until it has been asked for again. */
  refresh(isChanged?: (address: TileAddress) => boolean): void;
}

export const servedTiles = (library: AssetLibrary, bounds: Bounds): TileSource<Tile> => ({
  bounds,
  levelMax: TILE_LEVEL_MAX,
  loadsMax: LOADS_MAX,
  densityMax: Infinity,
  previewLevels: 0,
  async load(address) {
    const bytes = await download(library, tilePath(address), 'low');
    return { image: await createImageBitmap(new Blob([bytes as BlobPart])) };
  },
});

/** The tiles that fill a lens on a screen with so many pixels to a CSS pixel, the middle ones first. */
function tilesFor(lens: Lens, density: number, { bounds, levelMax, densityMax }: TileSource<Tile>): TileAddress[] {
  const finest = Math.log2((TILE_PIXELS * lens.metersPerPixel) / Math.min(density, densityMax) / tileMeters(0));
  const [least, most] = [toMeters(lens, { x: 0, y: lens.height }), toMeters(lens, { x: lens.width, y: 0 })];
  for (let level = clamp(Math.round(finest - 0.15), 0, levelMax); ; level++) {
    const meters = tileMeters(level);
    const tiles: TileAddress[] = [];
    for (let x = Math.floor(Math.max(least.x, bounds.minX) / meters); x * meters < Math.min(most.x, bounds.maxX); x++)
      for (let y = Math.floor(Math.max(least.y, bounds.minY) / meters); y * meters < Math.min(most.y, bounds.maxY); y++)
        tiles.push({ level, x, y });
    const middle = { x: lens.x / meters - 0.5, y: lens.y / meters - 0.5 };
    if (tiles.length <= SHOWN_MAX || level >= levelMax)
      return tiles.toSorted((a, b) => apart(a, middle) - apart(b, middle));
  }
}

const coarser = ({ level, x, y }: TileAddress, up: number): TileAddress => ({
  level: level + up,
  x: x >> up,
  y: y >> up,
});

export function createTiles<Loaded extends Tile>(source: TileSource<Loaded>): Tiles<Loaded> {
  const entries = new Map<string, Entry<Loaded>>();
  let wanted: TileAddress[] = [];
  let loads = 0;
  let version = 0;
  let isComplete = false;
  const loaded = (address: TileAddress): Loaded | undefined => entries.get(tilePath(address))?.tile;

  function use(address: TileAddress): Entry<Loaded> {
    const path = tilePath(address);
    const entry = entries.get(path) ?? { address, freshUntilMs: 0 };
    entries.delete(path);
    entries.set(path, entry);
    for (const [oldest, { tile }] of entries) {
      if (entries.size <= TILES_MAX) break;
      tile?.image.close();
      entries.delete(oldest);
    }
    return entry;
  }

  async function load(entry: Entry<Loaded>): Promise<void> {
    Object.assign(entry, { isLoading: true, freshUntilMs: Infinity });
    loads++;
    try {
      const tile = await source.load(entry.address);
      entry.tile?.image.close();
      entry.tile = tile;
    } catch {
      entry.freshUntilMs = performance.now() + RETRY_MS;
      setTimeout(() => version++, RETRY_MS + 10);
    }
    entry.isLoading = false;
    loads--;
    version++;
    loadMore();
  }

  function loadMore(): void {
    for (const address of wanted) {
      const entry = use(address);
      if (loads < source.loadsMax && !entry.isLoading && entry.freshUntilMs <= performance.now()) void load(entry);
    }
  }

  /** From its own image, or meanwhile from others. Returns the tiles of about its detail that it drew. */
  function drawTile(context: CanvasRenderingContext2D, lens: Lens, address: TileAddress): Loaded[] {
    const { level, x, y } = address;
    const meters = tileMeters(level);
    const density = context.canvas.width / lens.width;
    // On whole pixels, or seams would show.
    const [[left, top], [right, bottom]] = [0, 1]
      .map((step) => toPixels(lens, { x: (x + step) * meters, y: (y + 1 - step) * meters }))
      .map((corner) => [corner.x, corner.y].map((pixels) => Math.round(pixels * density) / density));
    let up = 0;
    while (up < ENLARGED_LEVELS_MAX && !loaded(coarser(address, up))) up++;
    const tile = loaded(coarser(address, up));
    if (tile) {
      const side = TILE_PIXELS / 2 ** up;
      const [across, down] = [(x & (2 ** up - 1)) * side, TILE_PIXELS - ((y & (2 ** up - 1)) + 1) * side];
      context.drawImage(tile.image, across, down, side, side, left, top, right - left, bottom - top);
      if (up <= 1) return [tile];
    } else Object.assign(context, { fillStyle: BLANK_COLOR }).fillRect(left, top, right - left, bottom - top);
    // After zooming out, the finer ones are the best that there is.
    const [width, height] = [(right - left) / 2, (bottom - top) / 2];
    const quarters = [0, 1, 2, 3].flatMap((quarter) => {
      const [east, north] = [quarter & 1, quarter >> 1];
      const finer = loaded({ level: level - 1, x: 2 * x + east, y: 2 * y + north });
      if (finer) context.drawImage(finer.image, left + east * width, top + (1 - north) * height, width, height);
      return finer ?? [];
    });
    return quarters.length === 0 && tile && up === 2 ? [tile] : quarters;
  }

  /** For those that have nothing at about their own level, if there are enough of them to wait for. */
  function previewsOf(missing: TileAddress[]): TileAddress[] {
    const { previewLevels, levelMax } = source;
    if (previewLevels === 0 || missing.length <= 4 || missing[0].level + previewLevels > levelMax) return [];
    return missing.filter((tile) => !loaded(coarser(tile, 1))).map((tile) => coarser(tile, previewLevels));
  }

  return {
    draw(context, lens, isResting = true) {
      const tiles = tilesFor(lens, context.canvas.width / lens.width, source);
      context.fillStyle = cssColor(MAP_SEA_COLOR);
      context.fillRect(0, 0, lens.width, lens.height);
      const drawn = new Set(tiles.flatMap((tile) => drawTile(context, lens, tile)));
      const missing = tiles.filter((tile) => !loaded(tile));
      isComplete = missing.length === 0;
      wanted = isResting ? [...previewsOf(missing), ...tiles] : [];
      loadMore();
      return [...drawn];
    },
    get version() {
      return version;
    },
    get isComplete() {
      return isComplete;
    },
    refresh(isChanged = () => true) {
      for (const entry of entries.values()) if (isChanged(entry.address)) entry.freshUntilMs = 0;
      loadMore();
    },
  };
}
