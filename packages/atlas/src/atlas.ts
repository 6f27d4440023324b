import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { encodeWebp, loadCodec } from '@portalspace/images';
import { type MapOverview, TILE_PIXELS, type TileAddress, tilePath } from '@portalspace/protocol';
import type { LandblockId, Place } from '@portalspace/world';
import { LRUCache } from 'lru-cache';
import type { Jobs, TerrainEdits } from './messages.ts';
import { restsOn } from './paint/frame.ts';

/** Some 3,000 tiles. Beyond it the one used longest ago is dropped. */
const CACHE_BYTES_MAX = 24 * 1024 * 1024;
const ENTRY_OVERHEAD_BYTES = 300;
/** Painting makes much short-lived garbage, which V8 would let pile up to several times what is in use. */
const HEAP = { maxYoungGenerationSizeMb: 16, maxOldGenerationSizeMb: 256 };
/** A server that nobody explores gets the worker's memory back. */
const IDLE_MS_MAX = 5 * 60_000;

export interface Tile {
  /** A WebP file. */
  bytes: Uint8Array;
  /** Follows from the bytes. */
  tag: string;
}

export interface AtlasOptions {
  /** The built `worker.ts`. */
  worker: URL;
  datsPath: string;
  places: ReadonlyMap<string, Place>;
}

/** The map of one world. It is painted on demand, one tile at a time, in a worker that opens the dats for itself. */
export class Atlas {
  readonly #options: AtlasOptions;
  readonly #tiles = new LRUCache<string, Tile & { address: TileAddress }>({
    maxSize: CACHE_BYTES_MAX,
    sizeCalculation: ({ bytes }) => ENTRY_OVERHEAD_BYTES + bytes.length,
  });
  readonly #edits = new Map<TerrainEdits[number][0], TerrainEdits[number][1]>();
  /** The edited landblocks of which the worker has yet to hear. */
  readonly #untold = new Set<LandblockId>();
  #overview: Promise<MapOverview> | undefined;
  #worker: Worker | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(options: AtlasOptions) {
    this.#options = options;
  }

  /** Nothing if it is no longer wanted when its turn comes. */
  async tile(address: TileAddress, isWanted: () => boolean = () => true): Promise<Tile | undefined> {
    const cached = (): Tile | undefined => this.#tiles.get(tilePath(address));
    return (
      cached() ??
      this.#inTurn(async () => cached() ?? (isWanted() && !this.#isClosed ? this.#paint(address) : undefined))
    );
  }

  overview(): Promise<MapOverview> {
    if (!this.#overview) {
      this.#overview = this.#inTurn(() => this.#run('overview', () => [...this.#options.places]));
      this.#overview.catch(() => this.renewPlaces());
    }
    return this.#overview;
  }

  /** The named places have changed. */
  renewPlaces(): void {
    this.#overview = undefined;
  }

  /** From now on, a landblock is painted with these edits over the dats. */
  edit(...[landblock, edits]: TerrainEdits[number]): void {
    this.#edits.set(landblock, edits);
    this.#untold.add(landblock);
    const stale = [...this.#tiles].filter(([, { address }]) => restsOn(address, landblock));
    for (const [key] of stale) this.#tiles.delete(key);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#inTurn(() => this.#stop());
    clearTimeout(this.#idleTimer);
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #paint(address: TileAddress): Promise<Tile> {
    const rgba = await this.#run('tile', () => {
      const edits: TerrainEdits = Array.from(this.#untold, (id) => [id, this.#edits.get(id)]);
      this.#untold.clear();
      return { tile: address, edits };
    });
    const pixels = { width: TILE_PIXELS, height: TILE_PIXELS, rgba };
    const { bytes } = await encodeWebp(pixels, { sizeMax: TILE_PIXELS, opaque: true });
    const tile = { bytes, tag: createHash('sha256').update(bytes).digest('base64url').slice(0, 16), address };
    if (![...this.#untold].some((id) => restsOn(address, id))) this.#tiles.set(tilePath(address), tile);
    return tile;
  }

  /** A worker that fails takes its job with it, and the next job starts another. */
  async #run<Type extends keyof Jobs>(type: Type, give: () => Jobs[Type]['given']): Promise<Jobs[Type]['answer']> {
    clearTimeout(this.#idleTimer);
    const worker = this.#worker ?? (await this.#start());
    try {
      worker.postMessage({ type, given: give() });
      return (await once(worker, 'message'))[0] as Jobs[Type]['answer'];
    } finally {
      this.#idleTimer = setTimeout(() => void this.#inTurn(() => this.#stop()), IDLE_MS_MAX).unref();
    }
  }

  async #start(): Promise<Worker> {
    // The native library must be loaded here first, or it would be unloaded with the worker.
    await loadCodec();
    const worker = new Worker(this.#options.worker, {
      workerData: this.#options.datsPath,
      execArgv: [],
      resourceLimits: HEAP,
    });
    worker.on('error', () => (this.#worker = undefined));
    for (const id of this.#edits.keys()) this.#untold.add(id);
    return (this.#worker = worker);
  }

  async #stop(): Promise<void> {
    await this.#worker?.terminate();
    this.#worker = undefined;
  }
}
