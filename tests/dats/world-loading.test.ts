import {
  DatError,
  type DatKind,
  datOf,
  parseRecord,
  type RecordOf,
  type RecordType,
  REGION_ID,
  writeRecord,
} from '@portalspace/dat';
import {
  createDatModels,
  createDatTerrain,
  createRecords,
  loadCell,
  loadLandblock,
  loadModel,
  terrainWord,
  vertexIndex,
} from '@portalspace/dats';
import { loadShape } from '@portalspace/mover';
import { OUTDOORS } from '@portalspace/space';
import { describe, expect, test } from 'vitest';
import { fixtureRecords } from '../support/fixture.ts';

const original = { portal: await fixtureRecords('portal'), cell: await fixtureRecords('cell') };
const region = parseRecord('Region', original.portal.get(REGION_ID)!);
const TOWN = { x: 0xa9 * 192, y: 0xb4 * 192 };

/** The fixture in memory, to be changed before anything is loaded. */
function createWorld(cacheBytesMax?: number) {
  const dats = { portal: new Map(original.portal), cell: new Map(original.cell) };
  const problems: string[] = [];
  const reads: number[] = [];
  const failures: Error[] = [];
  const read = async (dat: DatKind, id: number) => {
    reads.push(id);
    if (failures.length > 0) throw failures.pop();
    return dats[dat].get(id);
  };
  const records = createRecords({ read }, { onProblem: (problem) => problems.push(problem), cacheBytesMax });
  function edit<T extends RecordType>(type: T, id: number, change: (record: RecordOf<T>) => void) {
    const record = parseRecord(type, dats[datOf(type)].get(id)!);
    change(record);
    dats[datOf(type)].set(id, writeRecord(type, record));
  }
  const terrain = createDatTerrain(records, region);
  const groundAt = (x: number, y: number) => terrain.load(x, y).then(() => terrain.groundAt(x, y));
  const load = (landblock: number) => loadLandblock(records, region, landblock);
  return { ...dats, problems, reads, failures, records, edit, terrain, groundAt, load };
}

describe('records', () => {
  test('are read once for many askers, and again once the cache has dropped them', async () => {
    const { records, reads } = createWorld(4000);
    const get = (id: number) => records.get('LandBlock', id);
    await Promise.all([get(0xa9b4ffff), get(0xa9b4ffff)]);
    for (const id of [0xa9b4ffff, 0xa9b5ffff, 0xa9b4ffff]) await get(id);
    expect(reads).toEqual([0xa9b4ffff, 0xa9b5ffff, 0xa9b4ffff]);
  });

  test('keep one that is larger than the whole cache while it is in use', async () => {
    const { records, reads } = createWorld(4000);
    for (const low of [0x100, 0x101]) {
      await records.get('Region', REGION_ID);
      await records.find('EnvCell', 0x01010000 + low);
    }
    expect(original.portal.get(REGION_ID)!.length).toBeGreaterThan(400);
    expect(reads).toEqual([REGION_ID, 0x01010100, 0x01010101]);
  });

  test('are not read again for a collision shape, though the cache has dropped them', async () => {
    const { records, reads } = createWorld(1);
    const [{ modelId }] = (await loadLandblock(records, region, 0xa9b4)).buildings;
    const models = createDatModels(records);
    const shape = await loadShape(models, modelId);
    reads.length = 0;
    expect(shape?.triangles.length).toBeGreaterThan(0);
    expect(await loadShape(models, modelId)).toBe(shape);
    expect(reads).toEqual([]);
  });

  test('remember damage, but not a passing failure', async () => {
    const { records, failures, problems } = createWorld();
    failures.push(new DatError('bad_chain', 'it loops'), new Error('the link dropped'));
    await expect(records.find('Region', REGION_ID)).rejects.toThrow('the link dropped');
    for (let i = 0; i < 2; i++) expect(await records.find('Region', REGION_ID)).toEqual({ ok: false, code: 'damaged' });
    expect(problems).toEqual(['Region 0x13000000 is damaged: it loops']);
  });

  test('take an id of another type as missing, and 0 as none', async () => {
    const { records, problems } = createWorld();
    expect([await records.get('GfxObj', REGION_ID), await records.get('GfxObj', 0)]).toEqual([undefined, undefined]);
    expect(problems).toEqual(['GfxObj 0x13000000 is missing']);
  });
});

describe('the terrain query', () => {
  test('loads each landblock once, sound or not, and reports each gap once', async () => {
    const { cell, terrain, groundAt, reads, problems } = createWorld(1);
    cell.set(0xa9b5ffff, new Uint8Array(251));
    expect(terrain.groundAt(TOWN.x + 5, TOWN.y + 5)).toEqual({ ok: false, code: 'not_loaded' });
    for (const east of [5, 100]) {
      const answers = await Promise.all([5, 6, 200, 400].map((north) => groundAt(TOWN.x + east, TOWN.y + north)));
      expect(answers.map((answer) => answer.ok || answer.code)).toEqual([true, true, 'damaged', 'missing']);
    }
    expect(reads).toEqual([0xa9b4ffff, 0xa9b5ffff, 0xa9b6ffff]);
    expect(problems.toSorted()).toEqual([
      expect.stringContaining('0xA9B5FFFF is damaged'),
      'LandBlock 0xA9B6FFFF is missing',
    ]);
  });

  test.each([
    [NaN, 0, 'invalid_position'],
    [0, Infinity, 'invalid_position'],
    [-0.01, 0, 'out_of_bounds'],
    [0, 48_960.01, 'out_of_bounds'],
    [1e300, 1e300, 'out_of_bounds'],
  ])('at %d, %d is %s', async (x, y, code) => expect(await createWorld().groundAt(x, y)).toEqual({ ok: false, code }));

  test('answers on the far corner of the last landblock, without a word about the ones beyond', async () => {
    const { groundAt, problems } = createWorld();
    expect([(await groundAt(0xab * 192, 0xb6 * 192)).ok, problems]).toEqual([true, []]);
  });

  test('gives the normal of the slope', async () => {
    const { edit, groundAt } = createWorld();
    edit('LandBlock', 0xa9b4ffff, (block) => (block.height = block.height.map((_, at) => (at < 9 ? 0 : 8))));
    const length = Math.hypot(24, region.land.heightTable[8]);
    const normal = { x: expect.closeTo(-region.land.heightTable[8] / length), y: 0, z: expect.closeTo(24 / length) };
    expect(await groundAt(TOWN.x + 5, TOWN.y + 9)).toMatchObject({ normal });
  });

  test('gives the depth of water by the corners of the cell', async () => {
    const { edit, groundAt } = createWorld();
    edit('LandBlock', 0xa9b4ffff, ({ terrain }) =>
      terrain.fill(terrainWord(1, 0, 0)).fill(terrainWord(17, 0, 0), 0, vertexIndex(2, 0)),
    );
    const grounds = await Promise.all([10, 30, 40, 60].map((east) => groundAt(TOWN.x + east, TOWN.y + 9)));
    expect(grounds).toMatchObject([0.9, 0.45, 0.1, 0].map((waterDepth) => ({ waterDepth })));
  });
});

describe('a landblock', () => {
  const idsOf = ({ cells }: { cells: { id: number }[] }) => cells.map(({ id }) => id & 0xffff);
  const DUNGEON_CELLS = Array.from({ length: 10 }, (_, index) => 0x100 + index);

  test('without an info record is silent', async () => {
    const { cell, load, problems } = createWorld();
    cell.delete(0xa9b4fffe);
    expect([(await load(0xa9b4)).objects, problems]).toEqual([[], []]);
  });

  test('leaves out a disused cell beyond its count, but follows an opening to one', async () => {
    const { cell, edit, load } = createWorld();
    cell.set(0x01d9010a, cell.get(0x01d90100)!);
    edit('LandBlockInfo', 0x01d9fffe, (info) => (info.numCells = 8));
    expect(idsOf(await load(0x01d9))).toEqual(DUNGEON_CELLS);
  });

  test('with a wild count of cells soon stops looking', async () => {
    const { edit, load, reads } = createWorld();
    edit('LandBlockInfo', 0x01d9fffe, (info) => (info.numCells = 0xffffffff));
    expect(idsOf(await load(0x01d9))).toEqual(DUNGEON_CELLS);
    expect(reads.length).toBeLessThan(600);
  });

  test('goes on without a missing room or an object at no position, and reports each once', async () => {
    const { cell, edit, load, problems } = createWorld();
    const sound = await createWorld().load(0xa9b4);
    cell.delete(0xa9b40101);
    edit('LandBlockInfo', 0xa9b4fffe, ({ objects }) => (objects[0].frame.origin[2] = NaN));
    await load(0xa9b4);
    const { objects, cells } = await load(0xa9b4);
    expect([objects, cells]).toEqual([sound.objects.slice(1), sound.cells.toSpliced(1, 1)]);
    expect(problems).toEqual([expect.stringContaining('0xA9B4FFFE is damaged'), 'EnvCell 0xA9B40101 is missing']);
  });
});

test('openings ignore their back-links, and take flag 0x4 alone for the outdoors', async () => {
  const { records, edit } = createWorld();
  const [first, ...rest] = (await loadCell(createWorld().records, 0x01d90100))!.openings;
  edit('EnvCell', 0x01d90100, ({ portals }) => {
    for (const portal of portals) portal.otherPortal = 999;
    portals[0].flags |= 0x4;
  });
  expect((await loadCell(records, 0x01d90100))!.openings).toEqual([{ ...first, to: OUTDOORS }, ...rest]);
});

test('an opening with a corner that is not a number is left out, and reported', async () => {
  const { records, edit, problems } = createWorld();
  edit('Environment', 0x0d000016, ({ cells }) => cells.get(0)!.vertices.forEach(({ position }) => position.fill(NaN)));
  expect((await loadCell(records, 0x01d90100))!.openings).toEqual([]);
  expect(problems).toEqual([expect.stringContaining('EnvCell 0x01D90100 is damaged')]);
});

test("the plane of the BPFL that closes a room's tree bounds the room", async () => {
  const { records, edit } = createWorld();
  const plane = { normal: [0, 0, -1] as [number, number, number], d: 2 };
  edit('Environment', 0x0d000016, ({ cells }) => {
    cells.get(0)!.cellBsp = { tag: 'BPnn', plane: { normal: [0, 0, 1], d: 0 }, positive: { tag: 'BPFL', plane } };
  });
  expect((await loadCell(records, 0x01d90100))!.planes.map(({ d }) => d)).toEqual([0, 2]);
});

test('a model keeps the slot of a missing part', async () => {
  const { portal, records } = createWorld();
  portal.delete(0x0100001e);
  const { parts } = (await loadModel(records, 0x02000013))!;
  expect(parts.map(({ gfxObj }) => gfxObj?.id)).toEqual([undefined, 0x01000021, 0x01000021]);
});
