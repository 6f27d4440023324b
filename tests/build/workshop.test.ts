import { formatEdits } from '@portalspace/edits';
import { createRandom } from '@portalspace/space';
import { createDatTerrain, loadLandblock, loadTerrainPatch, roadOf, terrainTypeOf } from '@portalspace/dats';
import { expect, test } from 'vitest';
import { ROOM } from '../plugins/support.ts';
import { BOB, CORNER, dab, openSite, outdoors, place, thing, TOWN } from './support.ts';

const [UNDO, REDO] = [{ type: 'undo' }, { type: 'redo' }];
const HILL = { tool: 'raise', meters: 10 };

async function patchOf({ records, original }, landblock: number) {
  return ((await loadTerrainPatch(records, original.region, landblock)) as any).value;
}

test('a hill on a corner rises in all four landblocks, with no seam, and scenery stands on it', async () => {
  const site = await openSite();
  const { world, order } = site;
  const around = [TOWN, TOWN - 1, TOWN - 0x100, TOWN - 0x101];
  const before = await patchOf(site, TOWN);
  const scenery = async () =>
    (await Promise.all(around.map((id) => loadLandblock(site.records, site.original.region, id)))).flatMap(
      (landblock) => landblock.scenery.map(({ origin }) => origin[2]),
    );
  const standing = await scenery();
  await order(dab(CORNER, HILL, { radius: 96 }));
  expect(await scenery()).not.toEqual(standing);
  await order(dab(CORNER, { tool: 'paint', type: 0 }));
  await order(dab(CORNER, { tool: 'road', laid: true }, { radius: 0 }));

  const [here, south, west, southWest] = await Promise.all(around.map((id) => patchOf(site, id)));
  expect(here.heights[0] - before.heights[0]).toBeCloseTo(10, -0.5);
  expect([terrainTypeOf(here.words[0]), roadOf(here.words[0])]).toEqual([0, 1]);
  for (const part of ['heights', 'words']) {
    expect(southWest[part][80]).toBe(here[part][0]);
    for (let i = 0; i < 9; i++)
      expect([south[part][9 * i + 8], west[part][72 + i]]).toEqual([here[part][9 * i], here[part][i]]);
  }
  expect(new Set(world.listRevised())).toEqual(new Set(around));

  await order(dab(CORNER, { tool: 'flatten', meters: 20 }, { stroke: 'two' }));
  const flat = (await patchOf(site, TOWN)).heights;
  expect(new Set([flat[0], flat[1], flat[9], flat[10]]).size).toBe(1);
  await order(dab(CORNER, { tool: 'restore' }, { radius: 96 }));
  expect([world.listRevised(), world.revisionOf(TOWN), world.edits.chunks]).toEqual([[], '', []]);
});

test.each([1, 2])('undo and redo pass through exactly the earlier states, across a restart (seed %i)', async (seed) => {
  const random = createRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const near = () => outdoors(CORNER.x + 120 * random() - 60, CORNER.y + 120 * random() - 60);
  const imported = [thing('old', { key: 'ace:1', position: { ...near(), z: 50 } })];
  let site = await openSite({ imported });
  const state = () => formatEdits(site.world.edits) + site.world.revisionOf(TOWN);
  const states = [state()];
  for (let step = 0; step < 40; step++) {
    const lists = await Promise.all([0, 1, 0x100, 0x101].map((back) => site.world.placementsIn(TOWN - back)));
    const some = pick(lists.flat());
    const brush = pick([HILL, { ...HILL, meters: -3 }, { tool: 'smooth' }, { tool: 'road', laid: true }]);
    await site.order(
      pick([
        dab(near(), brush, { stroke: String(step) }),
        place(undefined, thing(String(step), { position: near() })),
        some ? place(some, { ...some, position: near() }) : dab(near(), HILL, { stroke: String(step) }),
        some && step % 3 === 0 ? place(some, undefined) : place(undefined, thing(String(step))),
        { type: 'prefab', name: `Prefab ${step}`, pieces: [{ archetype: 'door', offset: { x: 0, y: 0 } }] },
      ]),
    );
    if (state() !== states.at(-1)) states.push(state());
  }
  site = await site.reopen();
  for (const earlier of states.toReversed()) {
    expect(state()).toBe(earlier);
    await site.order(UNDO);
  }
  expect([...site.rows.keys()]).toEqual(['history ada']);
  for (const later of states) {
    expect(state()).toBe(later);
    await site.order(REDO);
  }
});

test('a stroke is one step, and a builder keeps their last hundred', async () => {
  const { world, order, names } = await openSite();
  for (let i = 0; i < 3; i++) await order(dab(CORNER, HILL));
  expect(await order(UNDO)).toMatchObject({ history: { undo: undefined, redo: 'Raise ground' } });
  expect(world.listRevised()).toEqual([]);
  for (let i = 0; i <= 100; i++) await order(place(undefined, thing(String(i))));
  for (let i = 0; i < 100; i++) await order(UNDO);
  expect([(await order(UNDO)).notice, await names()]).toEqual(['There is nothing to undo.', ['0']]);
});

test('two builders on one thing, or on one hill, lose nothing without being told', async () => {
  const { world, order, names } = await openSite();
  const [first, bobs] = [thing('box'), thing('box', { traits: { model: 'bundled:chest', name: 'Bob’s' } })];
  await order(place(undefined, first));
  await order(place(first, bobs), BOB);
  await expect(order(place(first, undefined))).rejects.toMatchObject({
    code: 'conflict',
    message: 'Bob has changed Bob’s in the meantime, so your change was not made.',
  });
  expect((await order(UNDO)).notice).toBe('Place box was not undone: Bob has changed it since, and that stays.');
  expect(await names()).toEqual(['Bob’s']);

  await order(dab(CORNER, HILL));
  await order(dab(CORNER, HILL, { radius: 0 }), BOB);
  const peak = world.groundEditsOf(TOWN)[0];
  expect((await order(UNDO)).notice).toContain('undone in part. Bob has changed the rest');
  expect(world.groundEditsOf(TOWN)).toEqual([peak]);
});

test('edits lie over an import by key, whatever a later import does', async () => {
  const [moved, removed, left] = ['moved', 'removed', 'left'].map((name) =>
    thing(name, { key: `ace:${name}`, position: outdoors(32543, 34655, { z: 55 }) }),
  );
  const imported = [moved, removed, left];
  const { order, names } = await openSite({ imported });
  await order(place(moved, { ...moved, position: outdoors(CORNER.x - 5, CORNER.y + 5) }));
  await order(place(removed, undefined));
  imported[0] = { ...moved, traits: { ...moved.traits, name: 'renamed' } };
  imported[1] = { ...removed, position: outdoors(CORNER.x - 9, CORNER.y + 9, { z: 55 }) };
  expect([await names(), await names(TOWN - 0x100)]).toEqual([['left'], ['moved']]);
});

test('what stands on the terrain rises with it, and what was given a height stays', async () => {
  const site = await openSite();
  const { world, order } = site;
  await order(place(undefined, thing('a', { position: outdoors(CORNER.x, CORNER.y) })));
  await order(place(undefined, thing('b', { position: outdoors(CORNER.x, CORNER.y, { z: 70 }) })));
  await order(dab(CORNER, HILL));
  const heights = (await world.load(TOWN)).map(({ position }) => position.z);
  expect(heights).toEqual([(await patchOf(site, TOWN)).heights[0], 70]);
});

test('a bad order is refused whole, with its cause', async () => {
  const { order, rows } = await openSite();
  const refusals = [
    [{ position: outdoors(10, 10) }, 'the world has no ground in chunk 0x0000'],
    [{ position: { ...outdoors(32543, 34655), x: 5 } }, 'x and y are not in cell'],
    [{ position: { ...ROOM, cell: 0xa9b40fff } }, 'the world has no room 0xA9B40FFF'],
    [{ position: { ...ROOM, z: undefined } }, 'needs a z'],
    [{ position: { ...ROOM, z: 900 } }, 'are not in room'],
    [{ traits: { model: '0x0200FFFF' } }, 'the dats have no model 0x0200FFFF'],
    [{ traits: { scale: 101 } }, 'scale'],
    [{ props: { text: 'x'.repeat(9000) } }, '8192 bytes'],
    [{ archetype: 'nonesuch' }, 'no plugin provides it'],
    [{ key: 'ace:1' }, 'must start with'],
    [{ key: 'built:good' }, 'only once'],
  ] as const;
  for (const [bad, cause] of refusals) {
    const changes = [{ after: thing('good') }, { after: thing('bad', bad) }];
    await expect(order({ type: 'place', changes })).rejects.toThrow(cause);
  }
  await expect(order(dab({ x: 9000, y: 9000 }, HILL))).rejects.toThrow('beyond the edge of the world');
  await expect(order(dab(CORNER, HILL, { radius: 97 }))).rejects.toThrow('radius');
  expect(rows.size).toBe(0);
});

test('a landblock takes a thousand placements, and edits from a later release are refused', async () => {
  const { order, names, rows, reopen } = await openSite();
  const batch = (first, length) => Array.from({ length }, (_, i) => ({ after: thing(String(first + i)) }));
  for (let first = 0; first < 1000; first += 200) await order({ type: 'place', changes: batch(first, 200) });
  await expect(order({ type: 'place', changes: batch(1000, 1) })).rejects.toMatchObject({ code: 'full' });
  expect(await names()).toHaveLength(1000);
  rows.set('landblock 1', '{"version":4}');
  await expect(reopen()).rejects.toThrow('newer version');
});

test('no brush buries or undermines a building, and imported things ride the ground that they stand on', async () => {
  const bare = await openSite();
  const level = (await patchOf(bare, TOWN)).heights[0];
  const at = (z) => ({ position: outdoors(CORNER.x, CORNER.y, { z }) });
  const imported = [thing('cow', { key: 'ace:1', ...at(level) }), thing('cloud', { key: 'ace:2', ...at(level + 30) })];
  const site = await openSite({ imported });
  const { world, order } = site;
  await order(dab(CORNER, HILL, { radius: 0 }));
  const summit = (await patchOf(site, TOWN)).heights[0];
  expect(summit).toBeGreaterThan(level + 5);
  expect((await world.load(TOWN)).map(({ position }) => position.z)).toEqual([summit, level + 30]);
  const [cow] = await world.placementsIn(TOWN);
  await order(place(cow, undefined));

  const { buildings } = await loadLandblock(site.records, site.original.region, TOWN);
  const [x, y] = buildings[0].origin;
  async function heightAt(east) {
    const terrain = createDatTerrain(site.records, site.original.region);
    await terrain.load(x + east, y);
    return (terrain.groundAt(x + east, y) as any).z;
  }
  const [under, beside] = [await heightAt(0), await heightAt(-72)];
  for (const brush of [HILL, { tool: 'smooth' }, { tool: 'flatten', meters: 0 }])
    expect((await order(dab({ x, y }, brush, { radius: 96 }))).notice).toContain('keeps its height');
  expect(await heightAt(0)).toBe(under);
  expect(await heightAt(-72)).toBeLessThan(beside);
});
