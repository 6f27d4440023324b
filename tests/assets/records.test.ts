import { openAssets } from '@portalspace/client';
import { DatError, parseRecord, REGION_ID } from '@portalspace/dat';
import { BATCH_BYTES_MAX, BATCH_RECORDS_MAX, recordsPath } from '@portalspace/protocol';
import { chunksAround } from '@portalspace/space';
import { createRecords, loadLandblock, memorySource, type RecordSource, remoteSource } from '@portalspace/dats';
import { expect, test, vi } from 'vitest';
import { fixtureRecords } from '../support/fixture.ts';
import { serveAssets } from './support.ts';

const dats = { portal: await fixtureRecords('portal'), cell: await fixtureRecords('cell') };
const fixture = memorySource(dats);
const region = parseRecord('Region', dats.portal.get(REGION_ID)!);
const REGION_PATH = recordsPath({ dat: 'portal', ids: [REGION_ID] });

function loadTown(source: RecordSource) {
  const records = createRecords(source);
  return Promise.all(chunksAround(0xa9b4, 1).map((id) => loadLandblock(records, region, id)));
}

test('nine landblocks load in a few requests, and the same ones whichever dat answers first', async () => {
  let slowDat = 'portal';
  const { library, urls } = await serveAssets({
    async read(dat, id) {
      if (dat === slowDat) await new Promise((resolve) => setTimeout(resolve));
      return fixture.read(dat, id);
    },
  });
  expect(await loadTown(remoteSource(openAssets(library)))).toEqual(await loadTown(fixture));
  const firstVisit = urls.splice(0);
  expect(firstVisit.length).toBeLessThan(10);
  slowDat = 'cell';
  await loadTown(remoteSource(openAssets(library)));
  expect(urls.toSorted()).toEqual(firstVisit.toSorted());
});

test('one batch tells sound, missing and damaged records apart, and gives out no game tables', async () => {
  const { library, urls, problems } = await serveAssets({
    read: (dat, id) =>
      id === 0x01000012
        ? Promise.reject(new DatError('bad_chain', 'it loops'))
        : fixture.read(dat, id === 0x0e000004 ? REGION_ID : id),
  });
  const source = remoteSource(openAssets(library));
  const ids = [REGION_ID, REGION_ID, 0x01000001, 0x01000012, 0x0e000004];
  expect(await Promise.allSettled(ids.map(async (id) => (await source.read('portal', id))?.length))).toMatchObject([
    { value: 8524 },
    { value: 8524 },
    { value: undefined },
    { reason: { name: 'DatError', message: 'it loops' } },
    { value: undefined },
  ]);
  expect([urls.length, problems]).toEqual([1, ['GfxObj 0x01000012 is damaged: it loops']]);
});

test.each([
  ['ids', BATCH_RECORDS_MAX + 1, 4, 2],
  ['bytes', 5, BATCH_BYTES_MAX / 2, 3],
])('more %s than a batch holds all arrive', async (_, count, length, requests) => {
  const { library, urls } = await serveAssets({ read: async (_, id) => new Uint8Array(length).fill(id) });
  const source = remoteSource(openAssets(library));
  const indices = Array.from({ length: count }, (_, index) => index);
  const records = await Promise.all(indices.map((index) => source.read('portal', 0x01000000 + index)));
  expect(records.map((bytes) => bytes![length - 1])).toEqual(indices.map((index) => index % 256));
  expect(urls).toHaveLength(requests);
});

test('a reply is private, cached for good, and compressed if the client allows', async () => {
  const { get } = await serveAssets(fixture);
  const [packed, plain] = await Promise.all(
    ['br, gzip', 'gzip;q=0'].map((value) => get(REGION_PATH, { 'accept-encoding': value })),
  );
  expect(packed.headers.get('cache-control')).toMatch(/^private, max-age=\d{8}, immutable$/);
  expect([packed, plain].map(({ headers }) => headers.get('content-encoding'))).toEqual(['gzip', null]);
  expect(Number(packed.headers.get('content-length'))).toBeLessThan(8524 / 2);
  expect(Buffer.compare(Buffer.from(await packed.arrayBuffer()), Buffer.from(await plain.arrayBuffer()))).toBe(0);
});

test.each([
  ['v1/records', 400],
  ['v1/records?dat=other&ids=13000000', 400],
  ['v1/records?dat=cell&ids=', 400],
  ['v1/records?dat=cell&ids=13000000&ids=13000000', 400],
  [recordsPath({ dat: 'cell', ids: Array.from({ length: BATCH_RECORDS_MAX + 1 }, (_, id) => id) }), 400],
  ['v1/images?keys=05000011-100', 400],
  [`../stale/${REGION_PATH}`, 404],
])('a bad request is refused and not cached (%#)', async (path, status) => {
  const response = await (await serveAssets(fixture)).get(path);
  expect([response.status, response.headers.get('cache-control')]).toEqual([status, null]);
});

test('a dropped link and a busy server are tried again, and a refusal is not', async () => {
  const { library, refusals, urls } = await serveAssets(fixture);
  const source = remoteSource(openAssets(library));
  for (const refusal of ['drop', 503] as const) {
    refusals.push(refusal);
    expect(await source.read('portal', REGION_ID)).toHaveLength(8524);
  }
  refusals.push(403);
  await expect(source.read('portal', REGION_ID)).rejects.toMatchObject({
    name: 'Error',
    message: expect.stringContaining('403'),
  });
  expect(urls).toHaveLength(5);
  expect(await source.read('portal', REGION_ID)).toHaveLength(8524);
});

test('a client, and an address, may hold only a share of the open requests', async () => {
  let release!: (bytes: undefined) => void;
  const stall = new Promise<undefined>((resolve) => (release = resolve));
  let arrived = 0;
  const { app, library, get } = await serveAssets({
    read: (dat, id) => (dat === 'cell' ? (arrived++, stall) : fixture.read(dat, id)),
  });
  const ask = async (path: string, account: string, remoteAddress: string) => {
    const headers = { ...library.headers, 'x-account': account };
    return (await app.inject({ url: `/one/${path}`, headers, remoteAddress })).statusCode;
  };
  const open: Promise<unknown>[] = [];
  async function flood(accountOf: (index: number) => string) {
    const slow = REGION_PATH.replace(/\?.*/, '?dat=cell&ids=a9b4ffff');
    arrived = 0;
    for (let i = 0; i < 280; i++) open.push(ask(slow, accountOf(i), '192.0.2.1').then(() => arrived++));
    await vi.waitUntil(() => arrived === 280, { timeout: 60_000 });
  }
  await flood(() => 'greedy');
  expect([await ask(REGION_PATH, 'greedy', '192.0.2.1'), await ask(REGION_PATH, 'ada', '192.0.2.1')]).toEqual([
    503, 200,
  ]);
  await flood((index) => `guest ${index}`);
  expect([await ask(REGION_PATH, 'ada', '192.0.2.1'), (await get(REGION_PATH)).status]).toEqual([503, 200]);
  release(undefined);
  await Promise.all(open);
  expect(await ask(REGION_PATH, 'greedy', '192.0.2.1')).toBe(200);
});
