import type { WorldEntry } from '@portalspace/catalog/node';
import type { MapOverview, TileAddress } from '@portalspace/protocol';
import type { ChunkKey, ChunkEdit, MapPlan, Place } from '@portalspace/space';

/** The world that the server has open, for the worker to open too. */
export interface MappedWorld {
  entry: WorldEntry;
  /** The `fileRevision` that the server found. */
  fileRevision: string | undefined;
  /** With it, the worker need not open the world. */
  plan?: MapPlan;
}

/** What builders have laid over the ground of some chunks. An empty list restores one. */
export type ChunkEdits = [ChunkKey, readonly ChunkEdit[]][];

/** What the worker offers. It is given one call at a time. */
export interface MapWorker {
  /** RGBA, top row first. The edits hold for later tiles too. */
  paint(tile: TileAddress, edits: ChunkEdits): Promise<Uint8Array>;
  describe(places: [string, Place][]): Promise<MapOverview>;
}
