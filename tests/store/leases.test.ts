// Nodes that share a database, and a database that fails. Each test has its own database, and its own relay to cut.
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, test, vi } from 'vitest';
import { startRelay } from '../support/relay.ts';
import { hasPostgres, query, SERVICE_PASSWORD } from '../support/services.ts';
import { accountOf, open, saveOf, usePostgres, valueOf } from './databases.ts';

const postgres = usePostgres();
const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 25 });
const isPending = async (promise) => (await Promise.race([promise, delay(50, 'pending')])) === 'pending';

async function openNode(database: string, whenFinished, about = '') {
  const store = await open({ database, node: { about } }, whenFinished);
  const shared = await store.openSharedGame(['one']);
  const heard: string[] = [];
  shared.follow((news) => heard.push(news));
  const commit = (values, news?: string) =>
    shared.commit({ worlds: new Map([['one', { players: [], values }]]), news });
  return { store, folder: store.folder, shared, heard, commit, ...store.cluster! };
}

async function relayTo(database: string, whenFinished) {
  const relay = await startRelay(database);
  whenFinished(() => relay.close());
  return relay;
}

describe.skipIf(!hasPostgres())('nodes', () => {
  test('a lease has one holder, and passes on with its last commit', async ({ expect, onTestFinished }) => {
    const database = await postgres.createDatabase();
    const [a, b] = await Promise.all(['a', 'b'].map((about) => openNode(database, onTestFinished, about)));
    const [first, same] = await Promise.all([a, b].map(({ leases }) => leases.take('one')));
    expect([first, a.id, a.leases.isSure]).toEqual([same, b.id, true]);
    const [holder, other] = first.node === a.leases.node ? [a, b] : [b, a];

    void holder.shared.commit({ worlds: new Map([['one', { ...saveOf([]), ageSeconds: 7 }]]), news: 'last' });
    await holder.leases.release('one');
    const second = await other.leases.take('one');
    expect([second.node, second.epoch > first.epoch, other.heard]).toEqual([other.leases.node, true, ['last']]);
    await holder.commit([valueOf('coins', 1, 1)]);
    expect(await other.shared.load('one')).toMatchObject({ ageSeconds: 7, lastOwnerId: 1 });

    await holder.leases.announce('busy');
    await expect(open({ database })).rejects.toThrow('in use by a cluster');
    await other.store.close();
    expect(await holder.leases.survey()).toMatchObject({ nodes: [{ about: 'busy' }], leases: [] });
    expect(await holder.shared.isGone(other.leases.node)).toBe(true);
  });

  test('all hear all commits once and in one order, and the feed does not grow', async ({ expect, onTestFinished }) => {
    const database = await postgres.createDatabase();
    const [a, b, c, d] = await Promise.all([1, 2, 3, 4].map(() => openNode(database, onTestFinished)));
    const names: unknown[] = [];
    c.store.tables.accounts.watch((row, before) => names.push([row?.name, before?.name]));
    a.store.tables.accounts.put(accountOf('Ada'));
    (await a.store.openEdits('one')).put('chunk 1', '{}');
    await Promise.all(
      [a, b].map(async (node, at) => {
        for (let count = 0; count < 50; count++) await node.commit([], `${at} ${count}`);
      }),
    );
    a.store.tables.accounts.delete('ada');
    await a.store.saved();
    await Promise.all([a, b, c, d].map(({ shared }) => shared.catchUp()));
    expect([a.heard.length, new Set(c.heard).size, c.heard]).toEqual([50, 100, d.heard]);
    expect(names).toEqual([
      ['Ada', undefined],
      [undefined, 'Ada'],
    ]);
    await until(async () => {
      await a.commit([], 'more');
      return (await query(database, 'select from portalspace.changes where number <= 100')).length === 0;
    });
  });

  test('a release with a new first world keeps the players of the running game', async ({ expect, onTestFinished }) => {
    const database = await postgres.createDatabase();
    const old = await openNode(database, onTestFinished);
    await old.leases.take('one');
    await old.shared.commit({ worlds: new Map([['one', saveOf([], [{ key: 'ada', id: 1 }])]]) });
    const next = await open({ database, node: { about: '' } }, onTestFinished);
    expect((await next.openSharedGame(['hub', 'one'])).home).toBe('one');
    expect((await next.openSharedGame(['hub'])).home).toBe('one');
  });

  test('a node waits out a feed that cannot be read', async ({ expect, onTestFinished }) => {
    const database = await postgres.createDatabase();
    const { shared } = await openNode(database, onTestFinished);
    await query(database, 'alter table portalspace.changes rename to away');
    const caughtUp = shared.catchUp();
    expect(await isPending(caughtUp)).toBe(true);
    await query(database, 'alter table portalspace.away rename to changes');
    await caughtUp;
  });

  test('files reach every node, and only removeFile removes one', async ({ expect, onTestFinished }) => {
    const database = await postgres.createDatabase();
    const [a, b] = await Promise.all([1, 2].map(() => openNode(database, onTestFinished)));
    const [ours, theirs] = [a, b].map(({ folder }) => join(folder, 'uploads', 'oak.glb'));
    for (const file of [ours, theirs]) await mkdir(join(file, '..')).then(() => writeFile(file, file));
    await a.store.syncFiles();
    await b.store.followFiles();
    const aside = (await readdir(b.folder)).find((name) => name.startsWith('replaced-'))!;
    expect([
      await readFile(theirs, 'utf8'),
      await readFile(join(b.folder, aside, 'uploads', 'oak.glb'), 'utf8'),
    ]).toEqual([ours, theirs]);
    expect(b.store.lines.join()).toContain(aside);

    await rm(a.folder, { recursive: true });
    await a.store.syncFiles();
    expect(await readFile(ours, 'utf8')).toBe(ours);
    await a.store.removeFile(ours);
    await until(() => !existsSync(theirs));
    expect(existsSync(ours)).toBe(false);
  });
});

describe.skipIf(!hasPostgres()).concurrent('a writer that is cut off', () => {
  test('is fenced out, even from inside a commit, and acknowledges nothing more', async ({
    expect,
    onTestFinished,
  }) => {
    const database = await postgres.createDatabase();
    const relay = await relayTo(database, onTestFinished);
    const [a, b] = [await openNode(relay.url, onTestFinished), await openNode(database, onTestFinished)];
    await a.leases.take('one');
    await a.commit([valueOf('coins', 1)]);
    const silenced = relay.silenceAfter('plugin_values');
    const late = a.commit([valueOf('coins', 2)], 'late');
    await silenced;
    await until(async () => (await b.leases.take('one')).node === b.leases.node);
    expect([a.leases.isSure, await b.shared.isGone(a.leases.node)]).toEqual([false, true]);
    await b.commit([valueOf('coins', 3)]);

    relay.heal();
    expect(await a.store.lost).toContain('lost its place');
    expect(await isPending(late)).toBe(true);
    await a.store.close();
    await b.shared.catchUp();
    expect([b.heard, (await b.shared.load('one')).values]).toEqual([[], [valueOf('coins', 3)]]);
  });

  test('repeats a commit whose answer was lost, and it counts once', async ({ expect, onTestFinished }) => {
    const database = await postgres.createDatabase();
    const relay = await relayTo(database, onTestFinished);
    const [a, b] = [await openNode(relay.url, onTestFinished), await openNode(database, onTestFinished)];
    const cut = relay.loseAnswerTo('commit\0');
    const committed = a.commit([valueOf('coins', 1)], 'once');
    await cut;
    await b.commit([valueOf('coins', 2)]);
    expect([await committed, a.store.health.failures]).toEqual([true, 1]);
    await b.shared.catchUp();
    expect([b.heard, (await b.shared.load('one')).values]).toEqual([['once'], [valueOf('coins', 2)]]);
  });

  test('says so, refuses blocking reads, and loses nothing', async ({ expect, onTestFinished }) => {
    const relay = await relayTo(await postgres.createDatabase(), onTestFinished);
    const store = await open({ database: relay.url }, onTestFinished);
    const world = await store.openWorld('one');
    relay.silence();
    const committed = world.commit(saveOf([valueOf('coins', 1, 1)]));
    await until(() => store.lines.some((line) => line.includes('Saving has failed: it is not answering')));
    expect(() => world.readPlayer(1)).toThrow('The database is not answering');
    expect([await isPending(committed), store.health.problem]).toEqual([true, 'the database is not answering']);
    relay.drop();
    relay.heal();
    await committed;
    await until(() => store.health.problem === undefined);
    expect(await world.fetchPlayer(1)).toEqual([valueOf('coins', 1, 1)]);
    expect(store.lines.join()).not.toContain(SERVICE_PASSWORD);
  });

  test('gives way to a second server, but not to a command', async ({ expect, onTestFinished }) => {
    const database = await postgres.createDatabase();
    const relay = await relayTo(database, onTestFinished);
    const first = await open({ database: relay.url }, onTestFinished);
    const world = await first.openWorld('one');
    relay.silence();
    expect((await open({ database, besideServer: true }, onTestFinished)).isOwner).toBe(false);
    const second = await open({ database }, onTestFinished);
    void world.commit(saveOf([valueOf('coins', 1)]));
    relay.heal();
    await first.lost;
    await expect(first.close()).rejects.toThrow('another server has taken over');
    expect(await second.savedWorlds.list()).toEqual([]);
  });
});

describe.skipIf(!hasPostgres())('the database', () => {
  test('may be paused and restarted for longer than a lease, and nobody loses one', async ({
    expect,
    onTestFinished,
  }) => {
    const [database, unused] = [await postgres.createDatabase(), await postgres.createDatabase()];
    const nodes = await Promise.all([1, 2].map(() => openNode(database, onTestFinished)));
    const leases = [await nodes[0].leases.take('one'), await nodes[1].leases.take('two')];
    const isUnsure = () => nodes.every((node) => !node.leases.isSure);
    const isSure = () => nodes.every((node) => node.leases.isSure);

    postgres.pause();
    onTestFinished(() => postgres.resume());
    expect(() => nodes[0].shared.readPlayer(1)).toThrow('not answering');
    const waits = vi.spyOn(Atomics, 'wait');
    expect(() => nodes[0].shared.readPlayer(3)).toThrow('not answering');
    expect(waits).not.toHaveBeenCalled();
    await until(isUnsure).then(() => delay(500));
    postgres.resume();
    await until(isSure);

    await postgres.stop();
    const committed = nodes[0].commit([valueOf('coins', 1)], 'kept');
    const starting = open({ database: unused });
    await until(isUnsure).then(() => delay(500));
    expect(await isPending(committed)).toBe(true);
    await postgres.start();
    await Promise.all([committed, until(isSure)]);
    await nodes[1].shared.catchUp();
    expect([nodes[1].heard, (await nodes[1].leases.survey()).leases]).toEqual([['kept'], leases]);
    expect((await starting).lines.join()).toMatch(
      /postgres:\/\/test@127.0.0.1:\d+\/game\d+ cannot be reached.*Trying again/,
    );
  });

  test('is refused with the cause and the fix, and without the password', async ({ expect }) => {
    const [database, newer] = [await postgres.createDatabase(), await postgres.createDatabase()];
    await (await open({ database: newer })).close();
    await query(newer, `update portalspace.store set format = 99; create user guest password '${SERVICE_PASSWORD}'`);
    const refusals = {
      [database.replace(SERVICE_PASSWORD, `${SERVICE_PASSWORD}x`)]: 'Check the user and the password',
      [database.replace(`:${SERVICE_PASSWORD}`, '')]: 'it wants a password',
      [`${database}_not`]: 'does not exist. Check its name',
      [`${database}?sslmode=verify-full`]: 'does not support SSL',
      [database.replace('test:', 'guest:')]: 'Make this user the owner',
      [database.replace(SERVICE_PASSWORD, `1/${SERVICE_PASSWORD}`)]: 'must be a URL',
      [await postgres.createDatabase("template template0 encoding 'LATIN1'")]: 'encoding is LATIN1',
      [newer]: 'newer version of Portalspace, in format 99',
    };
    for (const [url, cause] of Object.entries(refusals)) {
      const { message } = await open({ database: url }).catch((error) => error);
      expect(message).toContain(cause);
      expect(message).not.toContain(SERVICE_PASSWORD);
    }
  });
});
