// The dats' clothes, particles and sounds, as far as they go without a browser.
import { parseRecord, REGION_ID, writeRecord } from '@portalspace/dat';
import { createRecords, memorySource } from '@portalspace/dats';
import { loadDyedPixels, meshModel } from '@portalspace/dats/meshes';
import { addEffects, loadAmbience } from '@portalspace/dats/scene';
import { createEffectsPlayer, createScene } from '@portalspace/frame';
import { datModelName, NO_ROTATION, resolveModelName, rotationOfHeading } from '@portalspace/space';
import { expect, test } from 'vitest';
import {
  BLUE,
  BRAZIER,
  Color,
  DARK_SKIN,
  DOOR,
  DOOR_MOTIONS,
  DOOR_SOUNDS,
  FACE,
  HAT,
  HUMAN_PALETTE,
  makeRecords,
  MAN,
  OTHER_FACE,
  PORTAL,
  RED_OR_GREEN,
  SHIRT,
} from './dats.ts';

const dats = await makeRecords();

/** `edits` are `[type, id, change]`. */
async function load(id, changes = [], ...edits) {
  const portal = new Map(dats.portal);
  for (const [type, record, change] of edits)
    portal.set(record, writeRecord(type, { ...parseRecord(type, portal.get(record)), ...change }));
  const uses = [];
  const source = { records: createRecords(memorySource({ portal })), numberImage: (use) => uses.push(use) };
  const address = resolveModelName(datModelName(id, changes), new Map());
  const model = await addEffects(source, await meshModel(source, { ...address, role: 'entity' }), address);
  return { model, uses, records: source.records };
}

/** Of the thigh, the chest and the head. Nothing for one that is not dyed. */
async function colorsOf(...changes) {
  const { model, uses, records } = await load(MAN, [
    ['palette', HUMAN_PALETTE],
    ['colors', DARK_SKIN, 2040, 8],
    ...changes,
  ]);
  const colors = [1, 9, 16].map(async (part) => {
    const pixels = await loadDyedPixels(records, uses[model.levels[0].images[part] - 1], 8);
    return pixels && Buffer.from(pixels.rgba).readUIntBE(0, 3);
  });
  return Promise.all(colors);
}

test('a shade picks its dye, the last change wins, and a part painted for another palette is left alone', async () => {
  const { skin, darkSkin, undyed, red, green, blue } = Color;
  expect(await colorsOf(['wear', SHIRT])).toEqual([skin, undyed, skin]);
  expect(await colorsOf(['wear', SHIRT, RED_OR_GREEN, 0.5])).toEqual([skin, red, skin]);
  expect(await colorsOf(['wear', SHIRT, 77, 1])).toEqual([skin, green, skin]);
  expect(await colorsOf(['wear', SHIRT, RED_OR_GREEN, 1.5])).toEqual([skin, undyed, skin]);
  expect(await colorsOf(['wear', SHIRT, RED_OR_GREEN, 0], ['wear', SHIRT, BLUE, 0])).toEqual([skin, blue, skin]);
  expect(await colorsOf(['colors', DARK_SKIN, 0, 192], ['wear', HAT, BLUE, 0])).toEqual([
    darkSkin,
    darkSkin,
    undefined,
  ]);
});

test('texture swaps do not chain, and a change that names nothing is skipped', async () => {
  const { skin, undyed } = Color;
  expect(await colorsOf(['texture', 16, FACE, OTHER_FACE], ['texture', 16, OTHER_FACE, FACE])).toEqual([
    skin,
    skin,
    undyed,
  ]);
  const missing = [
    ['part', 9, 0x01007777],
    ['part', 99, 0x01000022],
    ['wear', 0x10007777],
    ['colors', 0x04007777, 0, 2048],
    ['texture', 16, FACE, 0x05007777],
  ];
  expect(await colorsOf(...missing)).toEqual([skin, skin, skin]);
});

test('a name with a word that is no change names no model', () => {
  for (const words of ['wear', 'wear=shirt', 'part=9', 'hat=0x10000001'])
    expect(resolveModelName(`0x02000001 ${words}`, new Map())).toBeUndefined();
});

/** Returns a function that plays frames up to a time, and gives the last one's particles and all the sounds. */
function stage(model, rotation = NO_ROTATION) {
  const [play, scene] = [createEffectsPlayer(), createScene()];
  const actor = {
    model,
    position: { x: 0, y: 0, z: 0, cell: 1 },
    rotation,
    scale: 1,
    daylight: 1,
    playback: { motion: 'off', seconds: 60 },
  };
  let frame = 0;
  function runTo(seconds, eye = [0, -5, 1]) {
    const heard = [];
    let particles = [];
    for (; frame <= seconds * 20; frame++, actor.playback.seconds += 0.05) {
      const { particleGroups, sounds } = play({ scene, actors: [actor], eye, seconds: frame / 20 });
      particles = particleGroups[0]?.particles ?? [];
      heard.push(...sounds.map(({ soundId }) => soundId));
    }
    return { particles, heard };
  }
  return { actor, runTo };
}

test('a portal is in full swirl when it is first seen, goes on for good, and stops out of range', async () => {
  const { runTo } = stage((await load(PORTAL)).model);
  for (const seconds of [0, 10]) {
    const { particles } = runTo(seconds);
    expect(particles.length).toBeGreaterThanOrEqual(124); // one each 0.02 s, for 2.5 s
    expect(particles.length).toBeLessThanOrEqual(126);
    expect(new Set(particles.map(({ center: [x, y] }) => `${x > 0} ${y > 0}`)).size).toBe(4);
    expect([particles[0].opacity < 0.05, particles.at(-1).opacity > 0.95]).toEqual([true, true]);
  }
  expect(runTo(11, [0, -80, 1]).particles).toEqual([]);
});

const fixed = (direction) => ({ direction, min: 1, max: 1 });

// One particle, two seconds old, of an owner that faces east. Its `a` is ahead, its `b` to the right, and it starts 0.2 m up.
test.each([
  [1, [0, 0, 0.2]],
  [2, [2, 0, 0.2]],
  [12, [0, 2, 0.2]],
  [3, [8, 0, 0.2]],
  [8, [2, -6, 0.2]],
  [10, [6, 2, 0.2]],
  [5, [2 + Math.cos(6), 0, 1.2]],
])('a particle of type %i flies to %j', async (particleType, expected) => {
  const once = { particleType, initialParticles: 1, totalParticles: 1, lifespan: 6 };
  const vectors = {
    a: fixed([0, 1, 0]),
    b: fixed([3, 0, 0]),
    c: fixed([1, 1, 1]),
    offset: { direction: [0, 0, 1], min: 0, max: 0 },
  };
  const steps = [{ start: 3, hook: parseRecord('PhysicsScript', dats.portal.get(0x33000102)).steps[0].hook }];
  const { model } = await load(
    BRAZIER,
    [],
    ['ParticleEmitter', 0x32000002, { ...once, ...vectors }],
    ['PhysicsScript', 0x33000002, { steps }],
  );
  const { runTo } = stage(model, rotationOfHeading(90));
  expect(runTo(2).particles.map(({ center }) => center)).toEqual([expected.map((value) => expect.closeTo(value, 3))]);
  expect(runTo(7).particles).toEqual([]);
});

test('a script that calls itself twice stays within its limits', async () => {
  const [call, emit] = [0x33000001, 0x33000101].map((id) => parseRecord('PhysicsScript', dats.portal.get(id)).steps[0]);
  const { model } = await load(PORTAL, [], ['PhysicsScript', 0x33000101, { steps: [call, call, emit] }]);
  expect(stage(model).runTo(1).particles).toHaveLength(2000);
});

test('a door creaks once as it opens, and not as it shuts or when it is found open', async () => {
  const { actor, runTo } = stage(
    (
      await load(DOOR, [
        ['motions', DOOR_MOTIONS],
        ['sounds', DOOR_SOUNDS],
      ])
    ).model,
  );
  actor.playback.motion = 'on';
  expect(runTo(1).heard).toEqual([]);
  Object.assign(actor.playback, { motion: 'off', seconds: 0 });
  expect(runTo(3).heard).toEqual([]);
  Object.assign(actor.playback, { motion: 'on', seconds: 0 });
  expect(runTo(8).heard).toEqual([0x0a000100]);
});

test('the land has the sounds of the ground nearby, by its share of that', async () => {
  const records = createRecords(memorySource(dats));
  const region = await records.get('Region', REGION_ID);
  const everywhere = { ...region, sceneTypes: region.sceneTypes.map((type) => ({ ...type, soundIndex: 0 })) };
  const [[some], [all]] = await Promise.all([region, everywhere].map((it) => loadAmbience(records, it, 32543, 34655)));
  expect(some).toMatchObject({ choices: [{ soundId: 0x0a000101 }], volume: 0.5, chance: 0.25, seconds: [4, 12] });
  expect(some.share).toBeGreaterThan(0);
  expect(all.share).toBeGreaterThan(some.share);
  expect(await loadAmbience(records, region, 100, 100)).toEqual([]);
});
