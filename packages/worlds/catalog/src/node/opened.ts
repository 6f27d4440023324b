import type { Records, RecordSource, Region } from '@portalspace/dats';
import type { DatFolder } from '@portalspace/dats/node';
import type { LandBrushes } from '@portalspace/land/host';
import type { PlacementSource } from '@portalspace/sdk';
import type { MapLooks, MapPlan, Pause, Place, Terrain, WorldFiles, WorldSource } from '@portalspace/space';

export interface OpenOptions {
  /** Hears of each thing that is missing or damaged, once. */
  onProblem?: (message: string) => void;
  /** An estimate of the memory that what has been parsed may hold. */
  cacheBytesMax?: number;
  /** Awaited between short stretches of reading, so that a tick that is due can run. */
  pause?: Pause;
  /** Where what is slow to make from a world's files is kept. */
  cacheFolder?: string;
}

/** What the tools for dats need of a world that is made of them. */
export interface OpenedDats {
  bytes: RecordSource;
  records: Records;
  region: Region;
  /** Absent for an island that was generated in memory. */
  folder?: DatFolder;
}

export interface OpenedWorld {
  source: WorldSource;
  /** What the world calls itself, or ''. */
  name: string;
  places: ReadonlyMap<string, Place>;
  /** Changes whenever the world's files do. A world that has no files has none. */
  fileRevision?: string;
  /** Clients fetch these by name. */
  files?: WorldFiles;
  dats?: OpenedDats;
  /** For a world whose ground builders can shape, other than dats. */
  brushes?: LandBrushes;
  /** In place of those, for ground that brushes shape at vertices 2 m apart. */
  fineBrushes?: Pick<LandBrushes, 'types' | 'hasType'>;
  /** For ground that is made from a seed: the keys of its entry that shape it, each with its value. */
  recipe?: Record<string, number>;
  /** Answers about single points better than the chunks do: on the very edge, and with why there is no ground. */
  terrain?: Terrain;
  /** The entities that its files ask for. */
  placements?: PlacementSource;
  /** The map is made from this, if it has one. */
  plan?: MapPlan;
  /**
   * Calls back with the world that each later save of its files makes, until the returned function is called. A save
   * that cannot be used goes to `onProblem`. Closing a world does not stop this.
   */
  watch?(onChange: (next: OpenedWorld) => void): () => void;
  /** Where players start if nobody has said. Nothing if there is no dry ground. */
  findSpawn(): Promise<Place | undefined>;
  createMapLooks(): MapLooks;
  close(): Promise<void>;
}
