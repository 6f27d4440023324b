import { rename, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { createDatModels, createRecords, loadLandblock, loadModel, restingPoint } from '@portalspace/dats';
import { formatEdits, importEdits } from '@portalspace/edits';
import { bakeEdits } from '@portalspace/edits/dats';
import { loadShape } from '@portalspace/mover';
import { datModelName } from '@portalspace/space';
import { expect, test } from 'vitest';
import { command, join, serve } from '../accounts/support.ts';
import { ROOM } from '../plugins/support.ts';
import { PLUGINS } from '../store/support.ts';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';
import { CORNER, dab, openSite, outdoors, place, thing, TOWN } from './support.ts';

/** As the first release wrote it. Every later one must read it. */
const FILE = `format: portalspace-edits
version: 1
landblocks:
  - landblock: 0xA9B4
    ground:
      - { vertex: [0, 0], height: 60, road: 1 }
      - { vertex: [3, 4], type: 0, scenery: 2 }
    placements:
      - key: "built:door"
        archetype: door
        position: { cell: 0xA9B4001C, x: 32543, y: 34655, heading: 90 }
        traits: { name: "Ada’s: \\"door\\" #1" }
        props: { channel: "true", locked: true }
    removed:
      - "ace:0x7A9B4001"
prefabs:
  - name: Camp
    pieces:
      - archetype: prop
        offset: { x: 0, y: -1.5 }
        traits: { model: "bundled:chest" }
`;

const read = (world, text: string, options?) => importEdits(world, { name: 'edits.yaml', text }, options);

test('a file comes out as it went in, and importing it again changes nothing', async () => {
  const { world, reopen } = await openSite();
  expect(await read(world, FILE.replaceAll('\n', '\r\n'))).toEqual({ added: 7, changed: 0, removed: 0 });
  expect(formatEdits((await reopen()).world.edits)).toBe(FILE);
  expect(await read(world, FILE)).toEqual({ added: 0, changed: 0, removed: 0 });
});

test('any text survives the trip, and other edits stay unless the file replaces them', async () => {
  const [from, to] = [await openSite(), await openSite()];
  const texts = ['', ' a ', 'no', 'null', 'Null', '1e3', '0x10', '~', 'a\nb\u0000\u0085\u2028😀', '<<', '- x', '*a'];
  await from.order(place(undefined, thing('odd', { props: { texts, 'a: b': { n: 1e21, cell: 1.5 }, '<<': {} } })));
  await read(to.world, FILE);
  await read(to.world, formatEdits(from.world.edits));
  expect(await to.names()).toHaveLength(2);
  expect(await read(to.world, formatEdits(from.world.edits), { replace: true })).toMatchObject({ removed: 7 });
  expect(to.world.edits.all()).toEqual(from.world.edits.all());
});

test.each([
  ['height: 60', 'height: 256', 'edits.yaml:6: height: Too big'],
  ['type: 0,', 'tpye: 0,', 'edits.yaml:7: ground: Unrecognized key: "tpye"'],
  ['[3, 4], type', '[0, 0], road: 1, type', 'edits.yaml:7: this is in the file twice'],
  ['landblock: 0xA9B4', 'landblock: 0x1111', 'edits.yaml:6: the world has no ground there'],
  ['cell: 0xA9B4001C', 'cell: 0xA9B3001C', 'edits.yaml:9: its position is not in landblock 0xA9B4'],
  ['heading: 90 }', 'heading: 90', 'edits.yaml:12: '],
  ['    removed:', '<<<<<<< HEAD\n    removed:', 'edits.yaml:14: a merge has left its conflict markers here'],
  ['version: 1', 'version: 4', 'newer version'],
  [FILE, '', 'is not a file that "portalspace edits export" wrote'],
])('a bad file is named with its line, and nothing is imported (%#)', async (good, bad, message) => {
  const { world, rows } = await openSite();
  await expect(read(world, FILE.replace(good, bad))).rejects.toThrow(message);
  expect(rows.size).toBe(0);
});

test('baking puts dat models where they stood, at their size, and leaves the rest as edits', async () => {
  const { world, order, original: opened } = await openSite();
  const { records: original, region, bytes: dats } = opened;
  const before = await loadLandblock(original, region, TOWN);
  const models = [0x01, 0x02].map(
    (top) =>
      [...before.objects, ...before.buildings, ...before.scenery].find(({ modelId }) => modelId >>> 24 === top)!
        .modelId,
  );
  const traitsOf = (id: number, scale?) => ({ model: `0x${id.toString(16).padStart(8, '0')}`, scale });
  const beside = outdoors(CORNER.x - 1, CORNER.y - 1, { heading: 90 });
  for (const after of [
    ...models.map((id, i) => thing(`big${i}`, { position: beside, traits: traitsOf(id, 2) })),
    thing('indoors', { position: ROOM, traits: traitsOf(models[1]) }),
    thing('sign', { traits: traitsOf(models[1]), props: { text: 'Hello' } }),
    thing('bundled', { traits: { model: 'bundled:chest' } }),
  ])
    await order(place(undefined, after));
  await order(dab(CORNER, { tool: 'raise', meters: 6 }));

  const baked = await bakeEdits(world, original);
  expect(baked).toMatchObject({ grounds: 4, objects: 3 });
  expect(baked.rest.all().map(({ key }: any) => key)).toEqual(['built:sign', 'built:bundled']);
  const records = createRecords({ read: async (dat, id) => baked.records[dat].get(id) ?? dats.read(dat, id) });
  const objects = (await loadLandblock(records, region, TOWN - 0x101)).objects.slice(-2);
  const { position } = (await world.load(TOWN - 0x101))[0];
  const pointsOf = async (id: number) =>
    (await loadModel(records, id))!.parts.flatMap((part) =>
      [...part.gfxObj!.vertices.values()].flatMap((vertex) => restingPoint(part, vertex.position)),
    );
  for (const [i, { modelId, origin, rotation }] of objects.entries()) {
    expect(origin).toEqual([position.x, position.y, expect.closeTo(position.z, 3)]);
    expect(rotation).toMatchObject({ w: expect.closeTo(Math.SQRT1_2), z: expect.closeTo(-Math.SQRT1_2) });
    expect(await pointsOf(modelId)).toEqual((await pointsOf(models[i])).map((value) => expect.closeTo(2 * value, 3)));
    expect(Boolean(await loadShape(createDatModels(records), modelId))).toBe(
      Boolean(await loadShape(createDatModels(records), models[i])),
    );
  }
  const room = (await loadLandblock(records, region, TOWN)).cells.find(({ id }) => id === ROOM.cell)!;
  expect(room.objects.at(-1)).toMatchObject({
    modelId: models[1],
    origin: [ROOM.x, ROOM.y, ROOM.z].map((at) => expect.closeTo(at)),
  });
});

test('baked dats are the same world: saves and edits stay, nothing is there twice, and imports stay on the ground', async () => {
  const [data, scratch] = [await scratchFolder(), await scratchFolder()];
  const [file, once, twice] = ['edits.yaml', 'once', 'twice'].map((name) => joinPath(scratch, name));
  const spot = outdoors(CORNER.x + 10, CORNER.y + 10);
  const ground = await openSite().then(async ({ world, order }) => {
    await order(place(undefined, thing('probe', { position: spot })));
    return (await world.load(TOWN))[0].position.z;
  });
  const imported = [{ key: 'ace:1', archetype: 'prop', position: { ...spot, z: ground }, traits: { name: 'well' } }];
  const { world, order, rows, original } = await openSite({ imported });
  const { modelId } = (await loadLandblock(original.records, original.region, TOWN)).objects[0];
  const model = datModelName(modelId);
  for (const [name, more] of Object.entries({
    plain: { traits: { model } },
    scaled: { position: { ...spot, heading: 30 }, traits: { model, scale: 2 } },
    indoors: { position: ROOM, traits: { model } },
    named: { traits: { model, name: 'named' } },
  }))
    await order(place(undefined, thing(name, more)));
  await order(dab(CORNER, { tool: 'raise', meters: 10 }));
  const kept = (await world.load(TOWN)).filter(({ traits }) => traits?.name);
  expect(kept[0].position.z).toBeGreaterThan(ground + 2);
  await writeFile(file, formatEdits(world.edits));
  await command(data, 'edits', 'import', file, '--dats', FIXTURE);

  const server = await serve({ data, plugins: PLUGINS });
  const { token, ask } = await join(server, { name: 'Ada' });
  await ask('/visits', 'your 1');
  expect(await command(data, 'world', 'bake', '--out', once, '--dats', FIXTURE)).toMatch(/3 models.*other 1 edit\./s);
  await server.stop();
  expect(await command(data, 'world', 'bake', '--out', twice, '--dats', once)).toMatch(/0 models.*other 1 edit\./s);
  await rename(twice, `${twice} moved`);
  for (const dats of [once, `${twice} moved`])
    expect(await (await openSite({ imported, rows, dats })).world.load(TOWN)).toEqual(kept);
  const again = await serve({ data, dats: `${twice} moved`, plugins: PLUGINS });
  await (await join(again, { token })).ask('/visits', 'your 2');
});
