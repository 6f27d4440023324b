import { createRecords, type RecordSource } from '@portalspace/dats';
import type { Pause } from '@portalspace/space';
import type { OpenedDats, OpenOptions } from './opened.ts';

/** Cached pages resolve without the event loop turning, so a large landblock would otherwise be parsed in one stretch. */
function pacedSource(source: RecordSource, pause: Pause): RecordSource {
  return {
    async read(dat, id) {
      await pause();
      const bytes = await source.read(dat, id);
      await pause();
      return bytes;
    },
  };
}

/** Records that keep to the options. */
export function openRecords(
  given: RecordSource,
  { pause, ...options }: OpenOptions,
): Pick<OpenedDats, 'bytes' | 'records'> {
  const bytes = pause ? pacedSource(given, pause) : given;
  return { bytes, records: createRecords(bytes, options) };
}
