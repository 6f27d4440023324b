import { endianness } from 'node:os';
import type { LoadedWorld, SavedValue } from '@portalspace/runtime';
import type { SharedSave } from '@portalspace/runtime/span';
import { inBatches, lastOfEach } from './batches.ts';
import type { Database } from './database.ts';

/** Turns this machine's doubles into little-endian ones, and back. */
const reorder = (bytes: Buffer): Buffer => (endianness() === 'LE' ? bytes : bytes.swap64());

export function loadValues(db: Database, world: string, playerId: number): Promise<SavedValue[]> {
  return db
    .selectFrom('pluginValues')
    .select(['plugin', 'playerId', 'key', 'json'])
    .where('world', '=', world)
    .where('playerId', '=', playerId)
    .orderBy('plugin')
    .orderBy('key')
    .execute();
}

export async function loadWorld(db: Database, world: string): Promise<LoadedWorld> {
  const { lastOwnerId } = await db
    .selectFrom('pluginValues')
    .select(({ fn }) => fn.max<number | null>('playerId').as('lastOwnerId'))
    .where('world', '=', world)
    .executeTakeFirstOrThrow();
  const state = await db.selectFrom('worldStates').selectAll().where('world', '=', world).executeTakeFirst();
  const players = await db.selectFrom('players').selectAll().where('world', '=', world).orderBy('accountId').execute();
  const crowd = (state?.crowd as ArrayBuffer | undefined) ?? new ArrayBuffer(0);
  reorder(Buffer.from(crowd));
  return {
    ageSeconds: state?.ageSeconds ?? 0,
    crowd: new Float64Array(crowd),
    players: players.map(({ accountId, id, x, y, z, cell, heading, placed, lastWorld }) => ({
      key: accountId,
      id,
      place: placed ? { x, y, z: z ?? undefined, cell: cell ?? undefined, heading: heading ?? undefined } : undefined,
      ...(lastWorld !== null && { lastWorld }),
    })),
    values: await loadValues(db, world, 0),
    lastOwnerId: lastOwnerId ?? 0,
  };
}

async function writePlayers(db: Database, world: string, { players }: SharedSave): Promise<void> {
  // SQLite stores NaN as null, which would break a constraint.
  const rows = lastOfEach(players, ({ key }) => key).map(({ key, id, place, lastWorld = null }) => ({
    world,
    accountId: key,
    id,
    x: place?.x || 0,
    y: place?.y || 0,
    z: place?.z ?? null,
    cell: place?.cell ?? null,
    heading: place?.heading ?? null,
    placed: place ? (1 as const) : (0 as const),
    lastWorld,
  }));
  for (const batch of inBatches(rows))
    await db
      .insertInto('players')
      .values(batch)
      .onConflict((conflict) =>
        conflict.columns(['world', 'accountId']).doUpdateSet(({ ref }) => ({
          x: ref('excluded.x'),
          y: ref('excluded.y'),
          z: ref('excluded.z'),
          cell: ref('excluded.cell'),
          heading: ref('excluded.heading'),
          placed: ref('excluded.placed'),
          lastWorld: ref('excluded.lastWorld'),
        })),
      )
      .execute();
}

async function writeValues(db: Database, world: string, changes: SharedSave): Promise<void> {
  const values = lastOfEach(
    changes.values,
    ({ plugin, playerId, key }) => `${playerId} ${plugin.length} ${plugin}${key}`,
  );
  const kept = values.flatMap(({ json, ...address }) => (json === undefined ? [] : { world, ...address, json }));
  for (const batch of inBatches(kept)) {
    await db
      .insertInto('pluginValues')
      .values(batch)
      .onConflict((conflict) =>
        conflict
          .columns(['world', 'plugin', 'playerId', 'key'])
          .doUpdateSet(({ ref }) => ({ json: ref('excluded.json') })),
      )
      .execute();
  }
  for (const batch of inBatches(values.filter(({ json }) => json === undefined)))
    await db
      .deleteFrom('pluginValues')
      .where(({ and, or }) => or(batch.map(({ plugin, playerId, key }) => and({ world, plugin, playerId, key }))))
      .execute();
}

/** Without a crowd, the world's own state is left alone. */
export async function writeWorld(db: Database, world: string, changes: SharedSave): Promise<void> {
  if (changes.crowd) {
    const state = { ageSeconds: changes.ageSeconds!, crowd: reorder(Buffer.from(changes.crowd.slice().buffer)) };
    await db
      .insertInto('worldStates')
      .values({ world, ...state })
      .onConflict((conflict) => conflict.column('world').doUpdateSet(state))
      .execute();
  }
  await writePlayers(db, world, changes);
  await writeValues(db, world, changes);
}

/** Removes what these accounts had in every world. */
export async function forgetPlayers(db: Database, accountIds: string[]): Promise<void> {
  const players = db.selectFrom('players').select(['world', 'id']).where('accountId', 'in', accountIds);
  await db
    .deleteFrom('pluginValues')
    .where(({ eb, refTuple }) => eb(refTuple('world', 'playerId'), 'in', players.$asTuple('world', 'id')))
    .execute();
  await db.deleteFrom('players').where('accountId', 'in', accountIds).execute();
}
