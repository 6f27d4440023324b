import { createHash } from 'node:crypto';
import { Worker } from 'node:worker_threads';
import { callWorker, type Remote } from '@portalspace/common/node';
import { encodeWebp, loadCodec } from '@portalspace/images';
import { type MapOverview, TILE_PIXELS, type TileAddress, tilePath } from '@portalspace/protocol';
import type { ChunkKey, ChunkEdit, Place } from '@portalspace/space';
import { LRUCache } from 'lru-cache';
import type { ChunkEdits, MappedWorld, MapWorker } from './messages.ts';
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

export interface MapTilesOptions {
  /** The built `worker.ts`. */
  worker: URL;
  world: MappedWorld;
  places: ReadonlyMap<string, Place>;
}

export interface Viewer {
  /** Viewers take turns, so one who asks for many tiles delays another by one tile. */
  id: string;
  isWaiting(): boolean;
}

interface RunningWorker {
  thread: Worker;
  remote: Remote<MapWorker>;
}

/** The map of one world. It is painted on demand, one tile at a time, in a worker that opens the world for itself. */
export class MapTiles {
  readonly #options: MapTilesOptions;
  readonly #tiles = new LRUCache<string, Tile & { address: TileAddress }>({
    maxSize: CACHE_BYTES_MAX,
    sizeCalculation: ({ bytes }) => ENTRY_OVERHEAD_BYTES + bytes.length,
  });
  readonly #edits = new Map<ChunkKey, readonly ChunkEdit[]>();
  /** The edited chunks of which the worker has yet to hear. */
  readonly #untold = new Set<ChunkKey>();
  /** By viewer, the end of the last tile that they have asked for. */
  readonly #lines = new Map<string, Promise<unknown>>();
  #overview: Promise<MapOverview> | undefined;
  #worker: RunningWorker | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(options: MapTilesOptions) {
    this.#options = options;
  }

  /** Nothing if it is no longer wanted when its turn comes. */
  async tile(address: TileAddress, viewer: Viewer): Promise<Tile | undefined> {
    const cached = (): Tile | undefined => this.#tiles.get(tilePath(address));
    const paint = async (): Promise<Tile | undefined> =>
      cached() ?? (viewer.isWaiting() && !this.#isClosed ? this.#paint(address) : undefined);
    return cached() ?? this.#inLine(viewer.id, paint);
  }

  overview(): Promise<MapOverview> {
    if (!this.#overview) {
      this.#overview = this.#inTurn(() => this.#run((worker) => worker.describe([...this.#options.places])));
      this.#overview.catch(() => this.renewPlaces());
    }
    return this.#overview;
  }

  /** The named places have changed. */
  renewPlaces(): void {
    this.#overview = undefined;
  }

  /** From now on, a chunk is painted with these edits over its ground. */
  edit(chunk: ChunkKey, edits: readonly ChunkEdit[]): void {
    this.#edits.set(chunk, edits);
    this.#untold.add(chunk);
    const stale = [...this.#tiles].filter(([, { address }]) => restsOn(address, chunk));
    for (const [key] of stale) this.#tiles.delete(key);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#inTurn(() => this.#stop());
    clearTimeout(this.#idleTimer);
  }

  #inLine<Result>(viewerId: string, work: () => Promise<Result>): Promise<Result> {
    const result = Promise.resolve(this.#lines.get(viewerId)).then(() => this.#inTurn(work));
    const end: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.#lines.get(viewerId) === end && this.#lines.delete(viewerId));
    this.#lines.set(viewerId, end);
    return result;
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #paint(address: TileAddress): Promise<Tile> {
    const rgba = await this.#run((worker) => {
      const edits: ChunkEdits = Array.from(this.#untold, (id) => [id, this.#edits.get(id)!]);
      this.#untold.clear();
      return worker.paint(address, edits);
    });
    const pixels = { width: TILE_PIXELS, height: TILE_PIXELS, rgba };
    const { bytes } = await encodeWebp(pixels, { sizeMax: TILE_PIXELS, opaque: true });
    const tile = { bytes, tag: createHash('sha256').update(bytes).digest('base64url').slice(0, 16), address };
    if (![...this.#untold].some((id) => restsOn(address, id))) this.#tiles.set(tilePath(address), tile);
    return tile;
  }

  /** A call that fails, as when its worker ends, is made once more on a new worker. */
  async #run<Answer>(call: (worker: Remote<MapWorker>) => Promise<Answer>): Promise<Answer> {
    clearTimeout(this.#idleTimer);
    const attempt = async (): Promise<Answer> => {
      this.#worker ??= await this.#start();
      return call(this.#worker.remote);
    };
    try {
      return await attempt().catch(() => this.#stop().then(attempt));
    } finally {
      this.#idleTimer = setTimeout(() => void this.#inTurn(() => this.#stop()), IDLE_MS_MAX).unref();
    }
  }

  async #start(): Promise<RunningWorker> {
    // The native library must be loaded here first, or it would be unloaded with the worker.
    await loadCodec();
    const thread = new Worker(this.#options.worker, {
      workerData: this.#options.world,
      execArgv: [],
      resourceLimits: HEAP,
    });
    const forget = (): void => {
      if (this.#worker?.thread === thread) this.#worker = undefined;
    };
    thread.on('error', forget).on('exit', forget);
    for (const id of this.#edits.keys()) this.#untold.add(id);
    return { thread, remote: callWorker<MapWorker>(thread) };
  }

  async #stop(): Promise<void> {
    await this.#worker?.thread.terminate();
    this.#worker = undefined;
  }
}
