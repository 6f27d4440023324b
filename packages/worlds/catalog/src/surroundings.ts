// What every type of world takes from its entry. A source need not know of it.
import { parseHour, type SourceDescription, type WorldSource } from '@portalspace/space';
import type { Surroundings } from './entry.ts';

const KEYS = ['sea', 'sky', 'time', 'fog'] as const;

/** Of an entry, or of the description of a source that `surround` made. */
export function surroundingsOf(given: Surroundings | SourceDescription): Surroundings {
  const pairs = KEYS.map((key) => [key, (given as Surroundings)[key]]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined)) as Surroundings;
}

/** The source with the sea in its chunks, its hour, and with a description from which a client makes the same. */
export function surround(source: WorldSource, given: Surroundings | SourceDescription): WorldSource {
  const surroundings = surroundingsOf(given);
  const { sea, time } = surroundings;
  const fixedHour = time === undefined ? undefined : parseHour(time);
  const described = { ...source, fixedHour, description: { ...source.description, ...surroundings } };
  if (sea === undefined) return described;
  return {
    ...described,
    loadChunk: async (key, options) => ({ ...(await source.loadChunk(key, options)), waterLevel: sea }),
  };
}
