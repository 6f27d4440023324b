import type { ChunkKey } from './coordinates.ts';
import type { Pixels } from './pixels.ts';

/** Names the JSON of a chunk's `ChunkEdit`s, which a server adds to the files of every world. */
export const groundEditsFileOf = (chunk: ChunkKey, revision: string): string => `edits/${chunk}/${revision}`;

/** What a world offers to its clients. Under one `fileRevision`, no answer ever changes. */
export interface WorldFiles {
  /** Nothing if there is no such file. A name is the source's own, never a path on disk, and may come from anyone. */
  read(name: string): Promise<Uint8Array | undefined>;
  /** What a scene's `fetchTexture` asks for, by the source's own number. The server reduces and encodes it. */
  decodeImage?(textureId: number): Promise<Pixels | undefined>;
  /** All that a client may need of them to play, for a host that cannot be asked. */
  list(): { names: Iterable<string>; textureIds: number[] };
}

/** A world's files, as a source that runs on a client reads them. */
export interface RemoteFiles {
  /** Nothing if the world has no such file. It rejects if the link fails, or if the world's files have been replaced. */
  fetchFile(name: string): Promise<Uint8Array | undefined>;
}
