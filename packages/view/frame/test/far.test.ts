// The village is moved to the ends of the world, and the GPU must get the same numbers as at home.
import { meshModel } from '@portalspace/dats/meshes';
import { add, CHUNK_METERS, chunkKey, columnOf, dot, rowOf, subtract } from '@portalspace/space';
import { CLEAR_WEATHER, daylightAt } from '@portalspace/space/scene';
import { beforeAll, describe, expect, test } from 'vitest';
import { expected } from '../../../../tests/support/fixture.ts';
import { createFrameDescriber, presetFor } from '../src/index.ts';
import { actorAt, FIGURE, frameOf, loadScene, openFixture } from './scenes.ts';

/** Cells repeat every 256 chunks, so rooms keep their ids. These put the village 39,977 to 39,995 km out. */
const [FORTH, BACK] = [813 * 256, -814 * 256];
const views = expected('views').views.map((view) => ({ ...view, cell: Number(view.cell ?? 1) }));

let home, figure;
beforeAll(async () => {
  const source = await openFixture();
  home = await loadScene(source);
  figure = await meshModel(source, { id: FIGURE, role: 'entity' });
});

/** A copy with every point and plane moved. Meshes and matrices are relative, and are shared. */
function moved(value, shift, name?) {
  if (!value || typeof value !== 'object' || ArrayBuffer.isView(value)) return value;
  if (['origin', 'center', 'position', 'eye', 'target'].includes(name)) return add(value, shift);
  if (name === 'corners') return value.map((corner) => add(corner, shift));
  if (value.normal) return { ...value, d: value.d - dot(value.normal, shift) };
  if (value instanceof Map) return new Map(Array.from(value, ([key, each]) => [key, moved(each, shift)]));
  if (Array.isArray(value)) return value.map((each) => moved(each, shift));
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, moved(each, shift, key)]));
}

function villageAt(columns, rows) {
  const shift = [columns * CHUNK_METERS, rows * CHUNK_METERS, 0];
  const byChunk = (map) =>
    new Map([...moved(map, shift)].map(([key, each]) => [chunkKey(columnOf(key) + columns, rowOf(key) + rows), each]));
  const [ground, props, interiors] = [home.ground, home.props, home.interiors].map(byChunk);
  return { shift, scene: { ...home, ground, props, interiors, wings: moved(home.wings, shift) } };
}

/** A view at night, with a figure, a glow and a burst of particles a metre or two ahead. */
function busyFrame({ scene, shift }, view) {
  const { eye, target, cell } = moved(view, shift);
  const towards = subtract(target, eye);
  const ahead = (meters) => eye.map((from, axis) => from + (meters * towards[axis]) / Math.hypot(...towards));
  const [x, y, z] = ahead(1.0003);
  const position = { x, y, z, cell };
  const burst = { count: 20, overSeconds: 0.3, speed: 0.5, rise: 0.2, gravity: 1, spread: 0.1, size: 0.1, seconds: 2 };
  return frameOf(scene, {
    eye,
    target,
    cell,
    actors: [actorAt(figure, ahead(1.5007), cell, { daylight: 0.5 })],
    glows: [{ position, color: 0xff8000, radius: 0.3 }],
    sprays: [{ position, color: 0x00ff00, ...burst }],
    daylight: daylightAt([CLEAR_WEATHER], 0, 0),
  });
}

/** All that a renderer is given, in single precision. Shadow maps keep to a grid of their own, and are tested apart. */
function numbersOf({ camera, lighting, lamps, passes, instances, portalVertices }) {
  const texels = (first, count) => [...instances.subarray(4 * first, 4 * (first + count))];
  const ofPass = (pass) => [
    pass.batches?.map((batch) => texels(batch.firstTexel, batch.instances * batch.texelsEach)) ?? [],
    pass.chunks?.map(({ matrix }) => matrix) ?? [],
    pass.kind === 'sprites' ? texels(pass.firstTexel, 2 * pass.instances) : [],
    Object.values(pass.mask?.bounds ?? {}),
  ];
  const all = [
    [camera.right, camera.up, camera.forward, lighting.fog, [...portalVertices]],
    lamps.map(({ position, color }) => [position, color]),
    passes.map(ofPass),
  ];
  return Float32Array.from(all.flat(Infinity));
}

describe.each([
  ['north-east', FORTH, FORTH],
  ['south-west', BACK, BACK],
  ['south-east', FORTH, BACK],
])('at the %s end of the world', (_, columns, rows) => {
  test('rooms, doors, figures, lamps and sprites are where they are at home, to a fiftieth of a millimetre', () => {
    const [here, there] = [villageAt(0, 0), villageAt(columns, rows)];
    const kinds = new Set();
    for (const view of views) {
      const [near, far] = [busyFrame(here, view), busyFrame(there, view)];
      expect(
        far.passes.map(({ kind }) => kind),
        view.name,
      ).toEqual(near.passes.map(({ kind }) => kind));
      const [wanted, given] = [numbersOf(near), numbersOf(far)];
      expect(given.length, view.name).toBe(wanted.length);
      // Beyond 100 m, single precision itself has coarser steps.
      const isOff = (value, i) => !(Math.abs(value - wanted[i]) <= Math.max(2e-5, 2e-7 * Math.abs(value)));
      expect(given.filter(isOff), view.name).toHaveLength(0);
      for (const { kind } of far.passes) kinds.add(kind);
      if (far.lamps.length > 0) kinds.add('lamps');
    }
    expect([...kinds]).toEqual(expect.arrayContaining(['models', 'terrain', 'sprites', 'portals', 'lamps']));
  });

  test('the edges of shadows do not crawl as the eye creeps on', () => {
    const { scene, shift } = villageAt(columns, rows);
    const preset = presetFor('high');
    const describeFrame = createFrameDescriber(preset, false);
    const spot = add([32530, 34660, 56], shift);
    const withinTexels = (step) => {
      const eye = add(spot, [20 + 0.0137 * step, -10, 3]);
      const { shadowMatrices } = frameOf(scene, { eye, target: spot }, describeFrame);
      const point = Float32Array.of(...subtract(spot, eye), 1);
      return ['still', 'live'].flatMap((map) => {
        const matrix = Float32Array.from(shadowMatrices[map]);
        const along = (axis) => point.reduce((sum, value, i) => sum + value * matrix[4 * i + axis], 0);
        return [0, 1].map((axis) => (along(axis) * preset[`${map}Shadows`].pixels) / 2);
      });
    };
    const first = withinTexels(0);
    for (let step = 1; step < 10; step++) {
      const slips = withinTexels(step).map((at, i) => Math.abs(at - first[i] - Math.round(at - first[i])));
      expect(Math.max(...slips)).toBeLessThan(0.002);
    }
  });
});
