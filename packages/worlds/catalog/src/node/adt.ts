import { openAdtMap } from '@portalspace/adt';
import { hostLand } from '@portalspace/land/host';
import type { EntryOf } from '../entry.ts';
import { worldOfLand } from './land.ts';
import type { OpenedWorld, OpenOptions } from './opened.ts';

export async function openAdt(entry: EntryOf<'adt'>, { onProblem }: OpenOptions): Promise<OpenedWorld> {
  const { field, terrain, start, revision } = await openAdtMap(entry, onProblem);
  return {
    ...worldOfLand(hostLand({ type: entry.type, sea: entry.sea, field }), start),
    terrain,
    fileRevision: revision,
  };
}
