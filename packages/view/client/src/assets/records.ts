import { formatId } from '@portalspace/common';
import {
  BATCH_RECORDS_MAX,
  decodeAnswers,
  type RecordAnswer,
  type RecordBatch,
  recordsPath,
  ShelfKey,
  worldFilePath,
} from '@portalspace/protocol';
import { type ChunkKey, groundEditsFileOf, type RemoteFiles, splitRevision } from '@portalspace/space';
import { createBatcher } from './batcher.ts';
import { download, downloadIfAny } from './download.ts';
import type { AssetLibrary } from './library.ts';
import { readShelf } from './shelf.ts';

/** What a source that runs on a client can ask of the server. */
export interface RemoteAssets extends RemoteFiles {
  /** With a `revision`, it asks for ground as builders have made it. It rejects if the link fails. */
  fetchRecord(dat: RecordBatch['dat'], id: number, revision?: string): Promise<RecordAnswer>;
  /** Of each chunk whose ground builders have changed. */
  revisions: ReadonlyMap<ChunkKey, string>;
}

function openSaved(library: AssetLibrary, revisions: RemoteAssets['revisions']): RemoteAssets {
  if (library.isStatic)
    return {
      // A shelf has the ground only as builders have made it.
      fetchRecord: async (dat, id) => (await readShelf<RecordAnswer>(library, ShelfKey.record(dat, id))) ?? null,
      fetchFile: (name) => readShelf(library, ShelfKey.file(name)),
      revisions,
    };
  const ask = createBatcher<Omit<RecordBatch, 'ids'> & { id: number }, RecordAnswer>({
    keyOf: ({ dat, id, revision = '' }) => `${dat} ${formatId(id)} ${revision}`,
    groupOf: ({ dat, revision = '' }) => `${dat} ${revision}`,
    countMax: BATCH_RECORDS_MAX,
    async send(items) {
      const path = recordsPath({ ...items[0], ids: items.map(({ id }) => id) });
      return decodeAnswers(await download(library, path), items.length);
    },
  });
  return {
    fetchRecord: (dat, id, revision) => ask({ dat, id, revision }),
    fetchFile: (name) => downloadIfAny(library, worldFilePath(name)),
    revisions,
  };
}

/**
 * A library over HTTP. Fetches made at about the same time share a request. It keeps nothing itself. A chunk's file of
 * edits ends with the works that its revision holds, so a source need not tell plugins' from builders'.
 */
export function openAssets(library: AssetLibrary, revisions: RemoteAssets['revisions'] = new Map()): RemoteAssets {
  const assets = openSaved(library, revisions);
  return {
    revisions,
    fetchRecord: (dat, id, revision = '') => assets.fetchRecord(dat, id, splitRevision(revision).saved || undefined),
    async fetchFile(name) {
      const [, chunk, revision = ''] = /^edits\/(\d+)\/(.*)$/s.exec(name) ?? [];
      const { saved, works } = splitRevision(revision);
      if (works.length === 0) return assets.fetchFile(name);
      const bytes = saved ? await assets.fetchFile(groundEditsFileOf(Number(chunk), saved)) : undefined;
      const edits = bytes ? (JSON.parse(new TextDecoder().decode(bytes)) as unknown[]) : [];
      return new TextEncoder().encode(JSON.stringify([...edits, ...works]));
    },
  };
}
