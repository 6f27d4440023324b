// Dats as a client reads them from its server.
import { DatError, type DatKind, REGION_ID } from '@portalspace/dat';
import type { ChunkKey, WorldSource } from '@portalspace/space';
import { createRecords, type Records, type RecordSource } from './records.ts';
import { createDatSource, type DatsDescription } from './source.ts';
import { replaceGround } from './terrain/edits.ts';

export interface RemoteDats {
  /** The record's bytes; `null` if it is missing; or, if it is damaged, what is wrong. It rejects if the link fails. */
  fetchRecord(dat: DatKind, id: number, revision?: string): Promise<Uint8Array | null | string>;
  /** Of each landblock whose ground builders have changed. It may change at any time. */
  revisions: ReadonlyMap<ChunkKey, string>;
}

/** It keeps nothing itself. */
export function remoteSource({ fetchRecord }: RemoteDats, revision?: string): RecordSource {
  return {
    async read(dat, id) {
      const answer = await fetchRecord(dat, id, revision);
      if (typeof answer === 'string') throw new DatError('bad_value', answer);
      return answer ?? undefined;
    },
  };
}

/** The same `records`, with the ground of each landblock at the revision that it has when it is read. */
export function reviseRecords(records: Records, remote: RemoteDats): Records {
  return replaceGround(records, (landblock, id) => {
    const revision = remote.revisions.get(landblock);
    return revision ? createRecords(remoteSource(remote, revision)).find('LandBlock', id) : undefined;
  });
}

export const remoteRecords = (remote: RemoteDats): Records =>
  reviseRecords(createRecords(remoteSource(remote)), remote);

export async function openRemoteDats(
  remote: RemoteDats,
  { deepWater }: Partial<DatsDescription> = {},
): Promise<WorldSource> {
  const records = remoteRecords(remote);
  const region = await records.get('Region', REGION_ID);
  if (!region) throw new Error('The server has no region to give.');
  return createDatSource(records, { ...region, deepWater });
}
