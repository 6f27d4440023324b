import { meshModel } from '@portalspace/dats/meshes';
import { skyOf } from '@portalspace/dats/scene';
import { add, rotationOfHeading } from '@portalspace/space';
import { CLEAR_WEATHER, daylightAt } from '@portalspace/space/scene';
import { beforeAll, describe, expect, test } from 'vitest';
import { createFrameDescriber, createScene, createSlownessWatch, presetFor, qualityForDevice } from '../src/index.ts';
import { actorAt, FIGURE, frameOf, instancesIn, loadScene, openFixture } from './scenes.ts';

const [ROCK, FAR_ROCK, ROCK_LEVELS, SUN] = [0x01000018, 0x01000015, 0x11000011, 0x0100005a];
const ABOVE_VILLAGE = { eye: [32563, 34647, 90], target: [32500, 34680, 70] };
const NORTHWARDS = { eye: [0, 0, 0], target: [0, 1, 0] };

let source, scene;
beforeAll(async () => {
  source = await openFixture();
  scene = await loadScene(source);
});

/** The matrix of a batch's first instance, or of one of its joints. */
const matrixOf = ({ instances }, { firstTexel }, joint = 0) =>
  Array.from(instances.subarray(4 * firstTexel + 8 + 12 * joint).subarray(0, 12));
const rounded = (values) => values.map((value) => Math.round(value * 1000) / 1000 + 0);

test('scenery is culled, and drawn a model at a time', () => {
  const { scenery, terrain } = frameOf(scene, ABOVE_VILLAGE).outdoors;
  expect(instancesIn(scenery)).toBeGreaterThan(5 * scenery.length);
  expect(instancesIn(scenery)).toBeLessThan(494 / 2);
  expect(new Set(scenery.map(({ mesh }) => mesh)).size).toBe(scenery.length);
  expect(terrain.length).toBeLessThan(9);
});

test('the GPU gets the same numbers at the far corner of the map as at the origin', async () => {
  const model = await meshModel(source, { id: FIGURE, role: 'entity' });
  const numbersAt = (column) => {
    const corner = [192 * column, 192 * column, 0];
    const far = { ...createScene(), ground: new Map([[0x101 * column, scene.ground.get(0xa9b4)]]) };
    const actors = [actorAt(model, add(corner, [90.0003, 95.0007, 56]), 1)];
    const frame = frameOf(far, { eye: add(corner, [90.0001, 90.0002, 57]), target: add(corner, [90, 99, 57]), actors });
    return [...frame.outdoors.terrain[0].matrix, ...matrixOf(frame, frame.outdoors.entities[0])];
  };
  expect(numbersAt(254)).toEqual(numbersAt(0).map((value) => expect.closeTo(value, 5)));
});

describe('detail levels', () => {
  const drawnAt = (model, meters) => {
    const describe = createFrameDescriber({ ...presetFor('high'), detailBias: 1 }, true);
    const actors = [actorAt(model, [0, meters, 0], 1, { rotation: rotationOfHeading(70) })];
    const frame = frameOf(createScene(), { ...NORTHWARDS, actors }, describe);
    return { frame, batch: frame.outdoors.entities[0] };
  };

  test('change at the ideal distance plus 50 m, and end in nothing', async () => {
    const rock = await meshModel(source, { id: ROCK, role: 'prop' });
    const [far] = (await meshModel(source, { id: FAR_ROCK, role: 'prop' })).levels;
    expect(drawnAt(rock, 98).batch.mesh).toBe(rock.levels[0].mesh);
    expect(drawnAt(rock, 102).batch.mesh).toEqual(far.mesh);
    expect(drawnAt(rock, 212).batch).toBeUndefined();
  });

  test('an editor marker is never drawn', async () => {
    const changed = await openFixture((edit) =>
      edit(
        ROCK_LEVELS,
        (table) => (table.levels = [{ ...table.levels[0], minDist: 0, idealDist: 0, maxDist: 0 }, table.levels[2]]),
      ),
    );
    expect(drawnAt(await meshModel(changed, { id: ROCK, role: 'prop' }), 5).batch).toBeUndefined();
  });

  test('a billboard turns to the camera', async () => {
    const changed = await openFixture((edit) => edit(ROCK_LEVELS, ({ levels }) => (levels[1].mode = 5)));
    const { frame, batch } = drawnAt(await meshModel(changed, { id: ROCK, role: 'prop' }), 150);
    expect(rounded(matrixOf(frame, batch))).toEqual([1, 0, 0, 0, 0, 1, 0, 150, 0, 0, 1, 0]);
  });
});

test('200 figures of 34 parts are one draw', async () => {
  const changed = await openFixture((edit) =>
    edit(FIGURE, (setup) => {
      const parts = Array.from({ length: 34 }, (_, i) => setup.parts[i % setup.parts.length]);
      Object.assign(setup, { flags: 0, parts, parents: undefined, scales: undefined, placements: new Map() });
    }),
  );
  const model = await meshModel(changed, { id: FIGURE, role: 'entity' });
  const actors = Array.from({ length: 200 }, (_, i) => actorAt(model, [(i % 10) - 5, 20 + i / 10, 0], 1));
  const { entities } = frameOf(createScene(), { ...NORTHWARDS, actors }).outdoors;
  expect(entities).toMatchObject([{ instances: 200, texelsEach: 2 + 3 * 34, blended: { count: 0 } }]);
});

test('still shadows are redrawn only when the sun or the viewer has moved', () => {
  const describe = createFrameDescriber(presetFor('high'), false);
  const redraws = (view) =>
    frameOf(scene, { ...ABOVE_VILLAGE, ...view }, describe).outdoors.shadows.still.casters !== undefined;
  const later = { daylight: daylightAt([CLEAR_WEATHER], 0, 0.51) };
  const elsewhere = { ...later, eye: add(ABOVE_VILLAGE.eye, [0, 200, 0]) };
  expect([{}, {}, later, later, elsewhere].map(redraws)).toEqual([true, false, true, false, true]);
});

test("the region's sun is overhead at the middle of its span", async () => {
  const models = new Map([[SUN, await meshModel(source, { id: SUN, role: 'prop' })]]);
  const frame = frameOf(
    { ...createScene(), models },
    { ...NORTHWARDS, daylight: daylightAt(skyOf(source.region), 0, 0.525) },
  );
  const [east, , , , north, , , , up] = matrixOf(frame, frame.outdoors.sky[0].batch);
  expect(rounded([east, north, up])).toEqual([0, 0, 1]);
  expect(frame.lighting.ownSky).toBe(false);
});

test('street lamps are lit only at night', () => {
  const lampsAt = (fraction) =>
    frameOf(scene, {
      eye: [32545, 34645, 58],
      target: [32525, 34665, 56],
      daylight: daylightAt([CLEAR_WEATHER], 0, fraction),
    }).outdoors.lamps;
  expect(lampsAt(0.5)).toEqual([]);
  expect(lampsAt(0)).not.toEqual([]);
});

describe('presets', () => {
  test.each([
    ['ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero) (0x0000C0DE)), SwiftShader driver)', 'low'],
    ['llvmpipe (LLVM 15.0.7, 256 bits)', 'low'],
    ['ANGLE (Intel, Intel(R) UHD Graphics 620 Direct3D11)', 'medium'],
    ['', 'medium'],
    ['ANGLE (NVIDIA, NVIDIA GeForce RTX 3060 Direct3D11)', 'high'],
  ])('"%s" gets %s, which sees at least 5 landblocks', (name, quality) => {
    expect(qualityForDevice(name)).toBe(quality);
    expect(presetFor(quality).viewChunks).toBeGreaterThanOrEqual(5);
  });

  test('a view distance is kept within its limits', () => {
    expect([0, 3, 1e9].map((distance) => presetFor('low', distance).viewChunks)).toEqual([1, 3, 20]);
  });

  test('steady slowness is noticed, and a pause or a battery saver is not', () => {
    const notices = (timeOf) => Array.from({ length: 120 }, (_, i) => timeOf(i)).some(createSlownessWatch());
    expect(notices((i) => 60 * i)).toBe(true);
    expect(Array.from({ length: 12 }, (_, i) => 500 * i).some(createSlownessWatch())).toBe(true);
    expect(notices((i) => 33 * i)).toBe(false);
    expect(notices((i) => 16 * i + (i > 30 ? 60_000 : 0))).toBe(false);
  });
});
