import { formatEdits, importEdits } from '@portalspace/edits';
import { placeInSite, siteOfSaved } from '@portalspace/plans';
import { chunkAt, createGroundSample, sampleGround } from '@portalspace/space';
import { expect, test } from 'vitest';
import { BOB, dab, openSite, place, thing } from '../build/support.ts';
import { HOUSE, HUT, MOSSY, work } from './support.ts';

const FLAT = { entry: { type: 'flat' } };
const at = (x: number, y: number, plan = HUT, more = {}) => ({ position: { x, y }, plan, ...more });
const saved = ({ world }, key = 'a') => new Map(world.worksOf('building')).get(key) as any;
const chunkOf = ({ world }, x, y) =>
  world.foundation.source.loadChunk(chunkAt(x, y), { groundEdits: world.groundEditsOf(chunkAt(x, y)) });
const groundAt = async (site, x, y) => sampleGround((await chunkOf(site, x, y)).ground, x, y, createGroundSample()).z;

test('a building levels a hillside on both sides of a border, and undo gives the hill back', async () => {
  const site = await openSite(FLAT);
  await site.order(dab({ x: 216, y: 48 }, { tool: 'raise', meters: 8 }));
  const under = () => Promise.all([187, 192, 197].map((x) => groundAt(site, x, 50)));
  const hill = await under();
  await site.order(work('building', 'a', undefined, at(192, 50, HOUSE)));
  expect(hill[2] - hill[0]).toBeGreaterThan(1);
  for (const z of await under()) expect(z).toBeCloseTo(saved(site).position.z - 0.05, 3);
  expect((await chunkOf(site, 192, 50)).rooms).toHaveLength(3);
  expect((await chunkOf(site, 187, 50)).rooms).toHaveLength(0);
  await site.order(work('building', 'a', saved(site), { ...saved(site), levels: false }));
  expect(await under()).toEqual(hill);
  for (let undone = 0; undone < 2; undone++) await site.order({ type: 'undo' });
  expect([await under(), (await chunkOf(site, 192, 50)).buildings]).toEqual([hill, []]);
});

test('in dats it moves the vertices, which brushes then leave alone', async () => {
  const site = await openSite();
  const spot = { x: 32580, y: 34716 };
  await site.order(dab({ x: 32568, y: 34704 }, { tool: 'raise', meters: 6 }, { radius: 0 }));
  await site.order(work('building', 'a', undefined, at(spot.x, spot.y)));
  const { notice } = await site.order(
    dab({ x: 32568, y: 34704 }, { tool: 'raise', meters: 6 }, { radius: 0, stroke: 'two' }),
  );
  expect(notice).toContain('keeps its height');
  for (const east of [-2, 2])
    expect(await groundAt(site, spot.x + east, spot.y)).toBeCloseTo(saved(site).position.z - 0.05, 3);
});

test('in dats the ground comes back as it was brushed, once the last building on it has gone', async () => {
  const site = await openSite();
  await site.order(dab({ x: 32568, y: 34704 }, { tool: 'raise', meters: 6 }, { radius: 0 }));
  const brushed = formatEdits(site.world.edits);
  await site.order(work('building', 'a', undefined, at(32580, 34716)));
  await site.order(work('building', 'b', undefined, { ...saved(site), position: { x: 32573, y: 34710 } }));
  await site.order(work('building', 'a', saved(site), { ...saved(site), position: { x: 32604, y: 34740 } }));
  await site.order(work('building', 'a', saved(site), undefined));
  expect(await groundAt(site, 32573, 34710)).toBeCloseTo(saved(site, 'b').position.z - 0.05, 3);
  const other = await openSite();
  await importEdits(other.world, { name: 'edits.yaml', text: formatEdits(site.world.edits) });
  await other.order(work('building', 'b', saved(other, 'b'), undefined));
  expect(formatEdits(other.world.edits)).toBe(brushed);
});

test('things in its rooms go with it, and are left outside when it goes', async () => {
  const site = await openSite(FLAT);
  await site.order(work('building', 'a', undefined, at(50, 50, HOUSE)));
  const upstairs = () => placeInSite(siteOfSaved(saved(site)), { storey: 1, column: 3, row: 0 })!;
  await site.order(place(undefined, thing('box', { position: upstairs() })));
  await site.order(
    work('building', 'a', saved(site), { ...saved(site), position: { x: 300, y: 50, z: 1, heading: 90 } }),
  );
  const [box] = await site.world.placementsIn(chunkAt(300, 50));
  for (const [key, value] of Object.entries(upstairs())) expect(box.position[key]).toBeCloseTo(value, 6);
  await site.order(work('building', 'a', saved(site), undefined));
  expect(await site.world.load(chunkAt(300, 50))).toMatchObject([{ position: { z: 0 } }]);
});

test('a stale or faulty order changes nothing', async () => {
  const site = await openSite(FLAT);
  await site.order(work('building', 'a', undefined, at(50, 50)));
  const [seen, text] = [saved(site), formatEdits(site.world.edits)];
  const refusal = (order) => site.order(order, BOB).then(String, ({ message }) => message);
  expect(await refusal(work('building', 'a', at(1, 1), undefined))).toContain('Ada has changed that building');
  expect(await refusal(work('building', 'a', seen, { ...seen, plan: { storeys: [{ rows: ['', ' !'] }] } }))).toContain(
    'Storey 1, cell A1',
  );
  expect(await refusal(work('building', 'b', undefined, at(5e7, 0)))).toContain('position.x');
  expect(await refusal(work('material', 'Moss', undefined, MOSSY))).toContain('small letters');
  expect(formatEdits(site.world.edits)).toBe(text);
});

test('works outlast a restart and travel in a file, which is version 3 only while it has one', async () => {
  const site = await openSite(FLAT);
  await site.order(work('material', 'mossy', undefined, MOSSY));
  await site.order(work('building', 'a', undefined, at(50, 50, { ...HOUSE, walls: 'mossy' })));
  await site.order(
    place(
      undefined,
      thing('box', { position: placeInSite(siteOfSaved(saved(site)), { storey: 1, column: 0, row: 0 }) }),
    ),
  );
  const text = formatEdits(site.world.edits);
  expect(text).toContain('version: 3');
  expect(text).toContain('          - "|. . . p|k|"\n');
  const [again, other] = [await site.reopen(), await openSite(FLAT)];
  await importEdits(other.world, { name: 'edits.yaml', text });
  for (const copy of [again, other]) expect(formatEdits(copy.world.edits)).toBe(text);
  expect(await importEdits(other.world, { name: 'edits.yaml', text })).toEqual({ added: 0, changed: 0, removed: 0 });
  for (let undone = 0; undone < 3; undone++) await again.order({ type: 'undo' });
  expect(formatEdits(again.world.edits)).toBe('format: portalspace-edits\nversion: 1\n');
});

test('a typed file needs no height or slot, and its fault is named by line and cell', async () => {
  const site = await openSite(FLAT);
  const file = (row: string) => ({
    name: 'edits.yaml',
    text: [
      'format: portalspace-edits',
      'version: 3',
      'buildings:',
      ...['a', 'b'].flatMap((key, index) => [
        `  - key: ${key}`,
        `    position: { x: ${20 + 20 * index}, y: 20 }`,
        `    plan: { storeys: [{ rows: ["+D+", "${index ? row : '|.|'}", "+-+"] }] }`,
      ]),
    ].join('\n'),
  });
  await expect(importEdits(site.world, file('|#|'))).rejects.toThrow(/edits.yaml:9: .*Storey 1, cell A1/);
  await importEdits(site.world, file('|b|'));
  expect(['a', 'b'].map((key) => [saved(site, key).slot, saved(site, key).position.z])).toEqual([
    [0, 0.05],
    [1, 0.05],
  ]);
});
