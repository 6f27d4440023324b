// Builds scenes from the conformance fixture as the page's worker would, and describes frames of them.
import { parseRecord, REGION_ID, recordTypeOf, writeRecord } from '@portalspace/dat';
import { createRecords, loadLandblock, memorySource } from '@portalspace/dats';
import { meshModel } from '@portalspace/dats/meshes';
import { describeInterior, loadProps, meshLandblock, meshWing } from '@portalspace/dats/scene';
import { chunksAround, NO_ROTATION } from '@portalspace/space';
import { CLEAR_WEATHER, daylightAt, VERTEX_BYTES, VERTEX_LAYOUT, wingOf } from '@portalspace/space/scene';
import { fixtureRecords } from '../../../../tests/support/fixture.ts';
import { createFrameDescriber, createScene, presetFor } from '../src/index.ts';

export const VILLAGE = 0xa9b4;
export const DUNGEON = 0x01d9;
export const FIGURE = 0x02000021;

/** `change` gets `edit(id, alter)`, which rewrites a portal record, and the records themselves. */
export async function openFixture(change?) {
  const dats = { portal: await fixtureRecords('portal'), cell: await fixtureRecords('cell') };
  const edit = (id, alter, from = id) => {
    const type = recordTypeOf('portal', id);
    const record = parseRecord(type, dats.portal.get(from));
    alter(record);
    dats.portal.set(id, writeRecord(type, record));
  };
  change?.(edit, dats);
  const problems = [];
  const records = createRecords(memorySource(dats), { onProblem: (problem) => problems.push(problem) });
  const images = [];
  const region = await records.get('Region', REGION_ID);
  return { records, region, problems, images, numberImage: (use) => images.push(use) };
}

export async function loadScene(source) {
  const scene = createScene();
  const addModel = async (models, id, role) =>
    models.set(id, models.get(id) ?? (await meshModel(source, { id, role })));
  for (const id of [...chunksAround(VILLAGE, 1), DUNGEON]) {
    const landblock = await loadLandblock(source.records, source.region, id);
    const { terrain, cells, buildings, objects, scenery } = landblock;
    const interior = await describeInterior(source.records, cells);
    scene.ground.set(id, meshLandblock(source.region.texMerge, terrain, []));
    scene.props.set(id, await loadProps(source.records, landblock));
    scene.interiors.set(id, interior);
    for (const wing of new Set(cells.map((cell) => wingOf(cell.id)))) {
      scene.wings.set(wing, await meshWing(source, wing, cells, interior));
    }
    for (const { modelId } of buildings) await addModel(scene.shells, modelId, 'shell');
    for (const { modelId } of [...objects, ...scenery]) await addModel(scene.models, modelId, 'prop');
  }
  return scene;
}

export function frameOf(scene, view, describe = createFrameDescriber(presetFor('high'), false)) {
  return describe({
    scene,
    cell: 1,
    aspect: 4 / 3,
    actors: [],
    daylight: daylightAt([CLEAR_WEATHER], 0, 0.5),
    seconds: 0,
    ...view,
  });
}

export function actorAt(model, [x, y, z], cell, more = {}) {
  const playback = { motion: 'idle', seconds: 0 };
  return { model, position: { x, y, z, cell }, rotation: NO_ROTATION, scale: 1, playback, daylight: 1, ...more };
}

export const instancesIn = (batches) => batches.reduce((sum, { instances }) => sum + instances, 0);

/** The vertices of a range of a model mesh, three to a triangle. */
export function verticesOf({ vertices, indices }, { first, count }) {
  return Array.from(indices.subarray(first, first + count), (index) => {
    const fields = Object.entries(VERTEX_LAYOUT).map(([name, { offset, size, type }]) => {
      const View = { float: Float32Array, int8: Int8Array, uint8: Uint8Array }[type];
      return [name, [...new View(vertices.buffer, index * VERTEX_BYTES + offset, size)]];
    });
    return Object.fromEntries(fields);
  });
}
