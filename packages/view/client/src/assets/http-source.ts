import { formatId } from '@portalspace/common';
import { DatError, type DatKind } from '@portalspace/dat';
import { BATCH_RECORDS_MAX, decodeAnswers, type RecordAnswer, recordsPath } from '@portalspace/protocol';
import type { ChunkKey } from '@portalspace/space';
import { createRecords, type Records, type RecordSource, replaceGround } from '@portalspace/dats';
import type { AssetLibrary } from '../session-types.ts';
import { createBatcher } from './batcher.ts';
import { download } from './download.ts';

/** A library's records over HTTP. Reads made at about the same time share a request. It keeps nothing itself. */
export function createHttpSource(library: AssetLibrary, revision?: string): RecordSource {
  const ask = createBatcher<{ dat: DatKind; id: number }, RecordAnswer>({
    keyOf: ({ dat, id }) => `${dat} ${formatId(id)}`,
    groupOf: ({ dat }) => dat,
    countMax: BATCH_RECORDS_MAX,
    async send(items) {
      const path = recordsPath({ dat: items[0].dat, ids: items.map(({ id }) => id), revision });
      return decodeAnswers(await download(library, path), items.length);
    },
  });
  return {
    async read(dat, id) {
      const answer = await ask({ dat, id });
      if (typeof answer === 'string') throw new DatError('bad_value', answer);
      return answer ?? undefined;
    },
  };
}

/** A library's `records`, with the ground of each landblock at the revision that it has when it is read. */
export function reviseRecords(
  records: Records,
  library: AssetLibrary,
  revisions: ReadonlyMap<ChunkKey, string>,
): Records {
  return replaceGround(records, (landblock, id) => {
    const revision = revisions.get(landblock);
    return revision ? createRecords(createHttpSource(library, revision)).find('LandBlock', id) : undefined;
  });
}
