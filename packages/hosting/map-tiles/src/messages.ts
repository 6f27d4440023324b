import type { WorldEntry } from '@portalspace/catalog/node';
import type { MapOverview, TileAddress } from '@portalspace/protocol';
import type { ChunkKey, GroundEdit, Place } from '@portalspace/space';

/** The world that the server has open, for the worker to open too. */
export interface MappedWorld {
  entry: WorldEntry;
  /** The `fileRevision` that the server found. */
  fileRevision: string | undefined;
}

/** What builders have laid over the ground of some chunks. An empty list restores one. */
export type ChunkEdits = [ChunkKey, readonly GroundEdit[]][];

/** The worker answers each with one message, and is sent the next only then. */
export interface Jobs {
  tile: { given: { tile: TileAddress; edits: ChunkEdits }; answer: Uint8Array };
  overview: { given: [string, Place][]; answer: MapOverview };
}

export type Job = { [Type in keyof Jobs]: { type: Type; given: Jobs[Type]['given'] } }[keyof Jobs];
