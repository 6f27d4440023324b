// Where equipment and garments are on figures of different builds.
import { readFileSync } from 'node:fs';
import { poseParts, withAncestors } from '@portalspace/animation';
import { BUNDLED_WARDROBE, NO_ROTATION, rotate, rotationOfHeading } from '@portalspace/space';
import { meshPackedModel } from '@portalspace/space/scene';
import { expect, test } from 'vitest';
import { compileModel } from '../../../packages/formats/gltf/src/compile.ts';
import { createDatMeshes } from '../../../packages/worlds/dats/src/meshes/index.ts';
import { loadRig } from '../../../packages/worlds/dats/src/meshes/rig.ts';
import { createRecords } from '../../../packages/worlds/dats/src/index.ts';
import { meshGarb } from '../../../packages/worlds/island/src/cast/wardrobe/figure.ts';
import { createBundledModels } from '../../../packages/worlds/island/src/index.ts';
import { turnAboutZ } from '../../../tests/models/glbs.ts';
import { figureOf } from '../../../tests/outfits/figures.ts';
import { fitGarment } from '../src/garments.ts';
import { atRest, placeAtSocket } from '../src/sockets.ts';

const near = (...numbers: number[]) => numbers.map((number) => expect.closeTo(number, 2));
const modelOf = async (bytes) =>
  meshPackedModel(
    (await compileModel(await bytes)).model,
    () => 1,
    () => 1,
  );

async function bundled(name: string) {
  const { source, models } = createBundledModels();
  const meshes = createDatMeshes(createRecords(source), { numberImage: () => 1 } as never);
  return (await meshes.loadModel({ library: 'bundled', id: models.get(name)! }, 'entity'))!;
}

function socketOf(model, socket: string, name = 'plugin:art/figure.glb') {
  const actor = { model, playback: atRest(model.rig), position: { x: 0, y: 0, z: 0, cell: 1 }, rotation: NO_ROTATION };
  const place = placeAtSocket({ ...actor, scale: 1, daylight: 1 }, name, socket);
  if (!place) return undefined;
  const { position, rotation, scale } = place;
  return {
    at: [position.x, position.y, position.z],
    blade: rotate(rotation, [0, 1, 0]),
    arm: rotate(rotation, [0, 0, 1]),
    scale,
  };
}

test.each([1, 0.5])('a figure in a T, at a scale of %d, holds and wears things where its boxes are', async (scale) => {
  const model = await modelOf(figureOf({ scale }));
  const times = (...numbers: number[]) => near(...numbers.map((number) => number * scale));
  const [size] = times(1.47 / 1.335);
  expect(socketOf(model, 'rightHand')).toEqual({
    at: times(0.8, 0, 1.36),
    blade: near(0, 1, 0),
    arm: near(-1, 0, 0),
    scale: size,
  });
  expect(socketOf(model, 'leftHand')).toMatchObject({ at: times(-0.8, 0, 1.36), arm: near(1, 0, 0) });
  expect(socketOf(model, 'crown')).toMatchObject({ at: times(0, 0, 1.66), arm: near(0, 0, 1), scale: times(0.5)[0] });
  expect(socketOf(model, 'back')!.at[1]).toBeLessThan(-0.1 * scale);
  expect(socketOf(model, 'leftToes')).toEqual(socketOf(model, 'leftFoot'));
});

test('an arm that was saved hanging holds a blade ahead too', async () => {
  const model = await modelOf(figureOf({ more: (_, bones) => bones.get('rightUpperArm').setRotation(turnAboutZ(90)) }));
  expect(socketOf(model, 'rightHand')).toMatchObject({
    at: near(0.2, 0, 0.76),
    blade: near(0, 1, 0),
    arm: near(0, 0, 1),
  });
});

test("a villager's sockets are its documented parts, a child's are smaller, and a slime has none", async () => {
  const villager = await bundled('villager');
  const hand = Array.from(villager.rig.rest.subarray(150, 153));
  expect(socketOf(villager, 'rightHand', 'bundled:villager')).toMatchObject({ at: near(...hand), scale: near(1)[0] });
  expect(socketOf(villager, 'crown', 'bundled:villager')!.at[2]).toBeCloseTo(villager.rig.rest[162] + 0.37, 2);
  expect(socketOf(await bundled('child'), 'rightHand', 'bundled:child')!.scale).toBeCloseTo(0.64, 1);
  expect(socketOf(await bundled('slime'), 'rightHand', 'bundled:slime')).toBeUndefined();
  // The dats' people have the same parts, and are measured.
  expect(socketOf(villager, 'rightHand', '0x02000001')!.at).toEqual(near(...hand));
});

test("a creature of the dats that is no person holds things where its Setup's hands are", async () => {
  const turned = { origin: [0.5, 0, 1], rotation: rotationOfHeading(90) };
  const holdingLocations = new Map([[1, { part: 0, frame: { origin: [0, 0.25, 0], rotation: NO_ROTATION } }]]);
  const rig = await loadRig({} as never, { parts: [{ frame: turned }], setup: { holdingLocations } } as never, 0);
  const creature = { rig, radius: 2 };
  expect(socketOf(creature, 'rightHand')).toMatchObject({ at: near(0.75, 0, 1), blade: near(0, 1, 0), scale: 2 });
  expect([socketOf(creature, 'leftHand'), socketOf(creature, 'crown')]).toEqual([undefined, undefined]);
});

test("a sleeve made in a T hangs along the villager's arm", async () => {
  const [villager, piece] = [await bundled('villager'), await modelOf(figureOf({ only: /rightUpperArm/ }))];
  const sleeve = fitGarment(piece, villager)!;
  const { part, bind } = sleeve.levels[0].joints.find((joint) => joint.part === 13)!;
  const apply = (m, at, [x, y, z]) =>
    [0, 4, 8].map((row) => m[at + row] * x + m[at + row + 1] * y + m[at + row + 2] * z + m[at + row + 3]);
  expect(apply(bind, 0, [0.28, 0, 0])).toEqual(near(0, 0, (-0.28 * 0.785) / 0.9));
  expect(poseParts(sleeve.rig, atRest(villager.rig), withAncestors(sleeve.rig, [part]))[12 * part + 3]).toBeCloseTo(
    0.24,
    1,
  );
});

test('every bundled item has a shape of its own, within a budget of triangles', () => {
  const manual = readFileSync(new URL('../../../docs/outfits.md', import.meta.url), 'utf8');
  Object.values(BUNDLED_WARDROBE).forEach((names, slot) => {
    const meshes = names.map(
      (_, i) => meshGarb([1, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7].with(slot, i + 1), 1).levels[0].mesh,
    );
    expect(new Set(meshes.map(({ vertices }) => Buffer.from(vertices).toString('hex'))).size).toBe(names.length);
    expect(Math.max(...meshes.map(({ indices }) => indices.length / 3))).toBeLessThan(3500);
    expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  });
});
