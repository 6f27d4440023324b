import { meshModel } from '@portalspace/dats/meshes';
import { expect, test } from 'vitest';
import { FIGURE, openFixture } from './scenes.ts';

test('a blow is found in any style of a motion table', async () => {
  const source = await openFixture((edit) =>
    edit(0x09000012, ({ cycles, links }) => links.set(0x003e0003, new Map([[0x1000005c, cycles.get(0x003d0007)]]))),
  );
  const { motions } = (await meshModel(source, { id: FIGURE, role: 'entity' })).rig;
  expect(motions.attack).toEqual(motions.run);
});

test('an entity plays its motion table, and a prop only its default animation', async () => {
  const source = await openFixture();
  const motionsOf = async (id, role) => Object.keys((await meshModel(source, { id, role })).rig.motions).toSorted();
  expect(await motionsOf(FIGURE, 'entity')).toEqual(['idle', 'run', 'walk']);
  expect(await motionsOf(FIGURE, 'prop')).toEqual([]);
  expect(await motionsOf(0x0200001e, 'prop')).toEqual(['idle']);
});

test("a Setup that names no table takes the one it is given, and a clip's overshoot is clamped", async () => {
  const source = await openFixture((edit) => {
    edit(FIGURE, (setup) => (setup.defaultMotionTable = 0));
    edit(0x09000012, ({ cycles }) => Object.assign(cycles.get(0x003d0005).clips[0], { low: 1, high: 9999, fps: -30 }));
  });
  const { motions } = (await meshModel(source, { id: FIGURE, role: 'entity', motionTableId: 0x09000012 })).rig;
  const { poses } = await source.records.get('Animation', 0x03000015);
  expect(motions.walk).toMatchObject([{ count: poses.length - 1, fps: 30 }]);
  expect([...motions.walk[0].poses.subarray(0, 3)]).toEqual(poses.at(-1).frames[0].origin);
});
