import { type AssetLibrary, download } from '@portalspace/client';
import {
  isTile,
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
/** Where a tile is still to come. The sea's colour there would put towns under water. */
const BLANK_COLOR = '#e3d2aa';

interface Entry {
  image?: ImageBitmap;
  isLoading?: boolean;
  /** Until then it need not be asked for. */
  freshUntilMs: number;
}

export interface Tiles {
  /** Draws what has arrived, and asks for the rest in place of what the last call wanted, unless the lens is only passing. */
  draw(context: CanvasRenderingContext2D, lens: Lens, isResting?: boolean): void;
  /** Goes up whenever there is something new to draw. */
  readonly version: number;
  /** Whether the last `draw` had all its tiles. */
  readonly isComplete: boolean;
  /** The terrain has changed. What is shown stays until it has been asked for again. */
  refresh(): void;
}

/** The tiles that fill a lens on a screen with so many pixels to a CSS pixel, the middle ones first. */
export function tilesFor(lens: Lens, density: number, bounds: Bounds): TileAddress[] {
  const finest = Math.log2((TILE_PIXELS * lens.metersPerPixel) / density / tileMeters(0));
  const [least, most] = [toMeters(lens, { x: 0, y: lens.height }), toMeters(lens, { x: lens.width, y: 0 })];
  for (let level = clamp(Math.round(finest - 0.15), 0, TILE_LEVEL_MAX); ; level++) {
    const meters = tileMeters(level);
    const tiles: TileAddress[] = [];
    for (let x = Math.floor(least.x / meters); x * meters < most.x; x++)
      for (let y = Math.floor(least.y / meters); y * meters < most.y; y++)
        if (isTile({ level, x, y }, bounds)) tiles.push({ level, x, y });
    const middle = { x: lens.x / meters - 0.5, y: lens.y / meters - 0.5 };
    if (tiles.length <= SHOWN_MAX) return tiles.toSorted((a, b) => apart(a, middle) - apart(b, middle));
  }
}

export function createTiles(library: AssetLibrary, bounds: Bounds): Tiles {
  const entries = new Map<string, Entry>();
  let wanted: string[] = [];
  let loads = 0;
  let version = 0;
  let isComplete = false;

  function use(path: string): Entry {
    const entry = entries.get(path) ?? { freshUntilMs: 0 };
    entries.delete(path);
    entries.set(path, entry);
    for (const [oldest, { image }] of entries) {
      if (entries.size <= TILES_MAX) break;
      image?.close();
      entries.delete(oldest);
    }
    return entry;
  }

  async function load(path: string, entry: Entry): Promise<void> {
    Object.assign(entry, { isLoading: true, freshUntilMs: Infinity });
    loads++;
    try {
      const image = await createImageBitmap(new Blob([(await download(library, path, 'low')) as BlobPart]));
      entry.image?.close();
      entry.image = image;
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
    for (const path of wanted) {
      const entry = use(path);
      if (loads < LOADS_MAX && !entry.isLoading && entry.freshUntilMs <= performance.now()) void load(path, entry);
    }
  }

  /** From its own image, or meanwhile from the part of a coarser one. Returns whether it had its own. */
  function drawTile(context: CanvasRenderingContext2D, lens: Lens, { level, x, y }: TileAddress): boolean {
    const meters = tileMeters(level);
    const density = context.canvas.width / lens.width;
    // On whole pixels, or seams would show.
    const [[left, top], [right, bottom]] = [0, 1]
      .map((step) => toPixels(lens, { x: (x + step) * meters, y: (y + 1 - step) * meters }))
      .map((corner) => [corner.x, corner.y].map((pixels) => Math.round(pixels * density) / density));
    for (let up = 0; level + up <= TILE_LEVEL_MAX; up++) {
      const image = entries.get(tilePath({ level: level + up, x: x >> up, y: y >> up }))?.image;
      if (!image) continue;
      const side = TILE_PIXELS / 2 ** up;
      const [across, down] = [(x & (2 ** up - 1)) * side, TILE_PIXELS - ((y & (2 ** up - 1)) + 1) * side];
      context.drawImage(image, across, down, side, side, left, top, right - left, bottom - top);
      return up === 0;
    }
    context.fillStyle = BLANK_COLOR;
    context.fillRect(left, top, right - left, bottom - top);
    // After zooming out, the finer ones are what there is.
    const [width, height] = [(right - left) / 2, (bottom - top) / 2];
    for (const [east, north] of [0, 1, 2, 3].map((quarter) => [quarter & 1, quarter >> 1])) {
      const image = entries.get(tilePath({ level: level - 1, x: 2 * x + east, y: 2 * y + north }))?.image;
      if (image) context.drawImage(image, left + east * width, top + (1 - north) * height, width, height);
    }
    return false;
  }

  return {
    draw(context, lens, isResting = true) {
      const tiles = tilesFor(lens, context.canvas.width / lens.width, bounds);
      context.fillStyle = cssColor(MAP_SEA_COLOR);
      context.fillRect(0, 0, lens.width, lens.height);
      isComplete = tiles.filter((tile) => !drawTile(context, lens, tile)).length === 0;
      wanted = isResting ? tiles.map(tilePath) : [];
      loadMore();
    },
    get version() {
      return version;
    },
    get isComplete() {
      return isComplete;
    },
    refresh() {
      for (const entry of entries.values()) entry.freshUntilMs = 0;
      loadMore();
    },
  };
}
