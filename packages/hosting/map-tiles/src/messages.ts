import type { MapOverview, TileAddress } from '@portalspace/protocol';
import type { ChunkKey, Place } from '@portalspace/space';

/** The dats that the server has open. */
export interface ServedDats {
  path: string;
  revision: string;
}

/** The terrain records that differ from the dats'. `undefined` restores one. */
export type TerrainEdits = [ChunkKey, Uint8Array | undefined][];

/** The worker answers each with one message, and is sent the next only then. */
export interface Jobs {
  tile: { given: { tile: TileAddress; edits: TerrainEdits }; answer: Uint8Array };
  overview: { given: [string, Place][]; answer: MapOverview };
}

export type Job = { [Type in keyof Jobs]: { type: Type; given: Jobs[Type]['given'] } }[keyof Jobs];
