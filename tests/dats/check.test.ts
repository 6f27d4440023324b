import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ITERATION_ID, parseRecord, type RecordType, recordTypeOf, writeDat, writeRecord } from '@portalspace/dat';
import { checkDats, createFactChecker, type Fact, formatReport, RETAIL_FACTS } from '@portalspace/dats/check';
import { openDatFolder } from '@portalspace/dats/node';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { breakChain, changedFixture, FIXTURE, fixtureRecords } from '../support/fixture.ts';

async function reportOn(folder: string, facts?: Fact[]) {
  const dats = await openDatFolder(folder);
  return formatReport(await checkDats(dats, undefined, facts).finally(dats.close), 'test');
}

const iteration = (total: number) => new Uint8Array(Int32Array.of(total, -total, 1).buffer);
const firstOf = (records: Map<number, Uint8Array>, top: number) => [...records.keys()].find((id) => id >>> 24 === top)!;

test('the conformance dats pass, with the one gap that they have on purpose', async () => {
  const report = await reportOn(FIXTURE);
  expect(report).toContain('SoundTable 0x20000012 is missing, for Region 0x13000000');
  expect(report).toContain('Retail facts: skipped');
  expect(report).toContain('Result: passed; 0 damaged, 1 gap.');
});

test('the command names every damaged and missing record, fails, and prints no path', async () => {
  const folder = await changedFixture(({ portal, cell }) => {
    portal.set(0x02000021, Uint8Array.of(...portal.get(0x02000021)!, 0));
    const [imageId, meshId] = [firstOf(portal, 6), firstOf(portal, 1)];
    const image = parseRecord('RenderSurface', portal.get(imageId)!);
    portal.set(0x06001000, writeRecord('RenderSurface', { ...image, id: 0x06001000, width: image.width + 4 }));
    portal.set(0x01001000, portal.get(meshId)!);
    cell.delete(0xa9b40101);
  });
  await breakChain(join(folder, 'client_cell_1.dat'), 0xa9b5ffff);
  const { code, stdout } = await runCli(['dat', 'check', '--dats', folder]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/Setup 0x02000021 in client_portal.dat: 1 bytes are left over/);
  expect(stdout).toMatch(/RenderSurface 0x06001000 .* image needs/);
  expect(stdout).toMatch(/GfxObj 0x01001000 .* calls itself/);
  expect(stdout).toMatch(/LandBlock 0xA9B5FFFF .* leaves the file/);
  expect(stdout).toMatch(/EnvCell 0xA9B40101 is missing, for EnvCell 0xA9B40100 \(and \d+ more\)/);
  expect(stdout).toContain('Result: FAILED; 4 damaged, 2 gaps.');
  expect(stdout).not.toContain(folder);
});

test("files with retail's iteration are held to the published facts, in a report of bounded length", async () => {
  const report = await reportOn(await changedFixture(({ portal }) => portal.set(ITERATION_ID, iteration(2072))));
  expect(report).toMatch(/Failed facts: \d+\n(.*\n)*  portal Entry count \(\w+, test\): expected 79694, found 271\n/);
  expect(report).toContain('client_cell_1.dat is not the final 2017 version');
  expect(report).toContain('Result: FAILED');
  expect(report.split('\n').length).toBeLessThan(160);
});

test('each kind of fact holds when it is true, and only a sure one fails the check', async () => {
  const folder = await changedFixture(() => {});
  await writeFile(
    join(folder, 'Client_Local_English.dat'),
    writeDat('cell', new Map([[ITERATION_ID, iteration(994)]])),
  );
  const fact = (type: string, id: string | null, field: string, op: Fact['op'], value: unknown, more = {}): Fact => ({
    dat: 'cell',
    type,
    id,
    field,
    op,
    value,
    level: 'test',
    source: 'us',
    ...more,
  });
  const truths = [
    fact('Iteration', '0xFFFF0001', 'total', 'eq', 7),
    fact('Iteration', '0xFFFF0001', 'total', 'eq', 994, { dat: 'language' }),
    fact('Header', null, 'magic', 'eq', '0x00005442'),
    fact('Entry', '0x01D90100', '', 'count', 10, { lastId: '0x01D9FFFD' }),
    fact('Entry', '0x01020304', '', 'exists', false),
    fact('LandBlock', null, 'hasInfo', 'total', 7),
    fact('LandBlock', null, 'height.length', 'histogram', { 81: 1990 }),
    fact('LandBlockInfo', '0xA9B4FFFE', '', 'roundTrip', true),
  ];
  const doubts = [
    fact('LandBlock', null, '', 'count', 1, { level: 'note' }),
    fact('Entry', null, '', 'count', 1, { dat: 'highres' }),
  ];
  expect(await reportOn(folder, [...truths, ...doubts])).toMatch(/8 of 9 hold[^]*found 1990\n\nResult: passed/);
  const lies = truths.slice(2).map((truth) => ({ ...truth, value: truth.op === 'histogram' ? { 81: 1 } : 3 }));
  expect(await reportOn(folder, [truths[0], ...lies])).toContain('6 failed facts');
});

test.each<[string, Fact['op'], unknown]>([
  ['frame.rotation', 'eq', [0.707107, 0, 0, 1]],
  ['list', 'unordered', [1, '0x02', 2]],
  ['list', 'prefix', [2, 1]],
  ['list[-1]', 'eq', 2],
  ['absent.length', 'eq', 0],
  ['absent', 'eq', null],
  ['map[0].road', 'eq', 1],
  ['map{0x10}.type', 'eq', 13],
  ['restrictions{0}', 'eq', 5],
  ['tree.**.tag', 'histogram', { LEAF: 2, BPnN: 1 }],
  ['tree.**.list.length', 'total', 1],
])('the path %s passes %s', (field, op, value) => {
  const checker = createFactChecker([
    { dat: 'cell', type: 'T', id: null, field, op, value, level: 'test', source: '' },
  ]);
  checker.observe('cell', 'T', 1, {
    frame: { rotation: { w: Math.fround(0.707107), x: -0, y: 0, z: 1 } },
    list: [2, 1, 2],
    map: new Map([[16, (13 << 2) | 1]]),
    restrictions: { buckets: 8, cells: new Map([[0, 5]]) },
    tree: { tag: 'BPnN', positive: { tag: 'LEAF', list: [0] }, negative: { tag: 'LEAF' } },
  });
  expect(checker.verdicts()).toMatchObject([{ holds: true }]);
});

test('the published facts use the field names that our records have', async () => {
  const names = new Map<string, Set<string>>();
  function gather(value: unknown, found: Set<string>) {
    if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return;
    if (!(value instanceof Map) && !Array.isArray(value)) for (const name in value) found.add(name);
    for (const item of value instanceof Map ? value.values() : Object.values(value)) gather(item, found);
  }
  for (const dat of ['portal', 'cell'] as const) {
    for (const [id, bytes] of await fixtureRecords(dat)) {
      const type = recordTypeOf(dat, id) as RecordType;
      if (type && !names.has(type)) names.set(type, new Set(['length', 'road', 'type', 'scene']));
      if (type) gather(parseRecord(type, bytes), names.get(type)!);
    }
  }
  const unknown = RETAIL_FACTS.flatMap(({ type, field }) =>
    (field.replace(/\{.*?\}/g, '').match(/[a-z]\w*/gi) ?? []).filter((name) => names.get(type)?.has(name) === false),
  );
  // The fixture has no hook that replaces a part.
  expect([...new Set(unknown)]).toEqual(['gfxObjId']);
});
