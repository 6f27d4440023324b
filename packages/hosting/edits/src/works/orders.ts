import type { BuildOrder } from '@portalspace/protocol';
import type { ChunkKey } from '@portalspace/space';
import type { BuiltWorld } from '../built-world.ts';
import { Declined, type Entry, isSame, type WorkEntry } from '../entries.ts';
import { WORK_KINDS } from '../kinds.ts';

interface Planned {
  label: string;
  entries: Entry[];
  landblocks: ChunkKey[];
  notice?: string;
}

/** What an order for a work would set. */
export async function planWork(
  world: BuiltWorld,
  { kind: type, key, before, after }: BuildOrder & { type: 'work' },
  authorOf: (entry: Entry) => string | undefined,
): Promise<Planned> {
  const kind = WORK_KINDS[type];
  const current = world.edits.at<WorkEntry>({ kind: 'work', type, key });
  if (!isSame(current.value, before)) {
    const what = !before ? `made a ${type} named ${key}` : `${current.value ? 'changed' : 'removed'} that ${type}`;
    throw new Declined(
      'conflict',
      `${authorOf(current) ?? 'Someone'} has ${what} in the meantime, so your change was not made.`,
    );
  }
  const checked = after && kind.schema.safeParse(after);
  const [issue] = checked?.error?.issues ?? [];
  const field = issue && issue.code !== 'custom' ? `${issue.path.join('.') || type}: ` : '';
  const fault = kind.faultInKey?.(key) ?? (issue && field + issue.message);
  if (fault !== undefined) throw new Declined('invalid', `${fault}.`);
  const {
    value,
    entries = [],
    notice,
  } = (await kind.prepare?.(world, key, current.value, checked?.data)) ?? { value: checked?.data };
  const moved = entries.flatMap((entry) => (entry.kind === 'placement' ? [entry, world.edits.at(entry)] : []));
  return {
    label: `${!after ? 'Delete' : before ? 'Change' : 'Add'} ${type}`,
    entries: [{ ...current, value }, ...entries],
    landblocks: [...new Set(moved.flatMap((entry) => entry.value?.landblock ?? []))],
    notice,
  };
}
