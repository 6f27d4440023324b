import { createFrameDescriber, createScene, planTiles, presetFor, type TerrainDraw } from '@portalspace/frame';
import { chunkAt, createGroundSample, sampleGround } from '@portalspace/space';
import { daylightAt, TERRAIN_VERTEX_BYTES, TILE_SLIDE_STEPS } from '@portalspace/space/scene';
import { expect, test } from 'vitest';
import { createMotionWatch } from '../../apps/stage/src/tiles.ts';
import { clientOf, PEAKS, PLANET } from './support.ts';

const preset = { ...presetFor('low'), tileSquares: 8 };
const opening = clientOf({ ...PLANET, version: 1 });
const made = new Map();

/** What is drawn all around an eye. */
async function drawsFrom(x: number, y: number, z: number) {
  const { scene: source } = await opening;
  const plan = { side: preset.tileSquares, vantages: [{ x, y, liftMeters: 0 }], margin: 1.1 };
  const wanted = [];
  planTiles({ ...plan, want: (address) => void wanted.push(address) });
  for (const address of wanted)
    if (!made.has(JSON.stringify(address))) made.set(JSON.stringify(address), await source.loadTile!(address));
  const tiling = { ...planTiles({ ...plan, want: (address) => made.get(JSON.stringify(address)) }), hasteMeters: 0 };
  const [scene, describe] = [{ ...createScene(), tiling }, createFrameDescriber(preset, true)];
  const daylight = daylightAt(source.environment.sky, 0, 0.5);
  // Six very wide pictures see everything.
  const draws = [0, 1, 2, 3, 4, 5]
    .map((turn) => [Math.cos((turn * Math.PI) / 3), Math.sin((turn * Math.PI) / 3)])
    .flatMap(
      ([north, up]) =>
        describe({
          scene,
          eye: [x, y, z],
          target: [x, y + north, z + up],
          cell: 0,
          aspect: 1e4,
          actors: [],
          daylight,
          seconds: 0,
        }).outdoors!.terrain,
    );
  return [...new Map(draws.map((draw) => [draw.mesh, draw])).values()];
}

/** As the vertex shader has it, from the eye. */
function vertexOf({ mesh: { vertices }, matrix, slide }: TerrainDraw, index: number) {
  const [from, to, lift, square] = slide!;
  const view = new DataView(vertices.buffer, index * TERRAIN_VERTEX_BYTES);
  const [x, y, z] = [0, 1, 2].map((axis) => view.getFloat32(4 * axis, true) + matrix[12 + axis]);
  const slid = Math.min(1, Math.max(0, (Math.hypot(x, y, lift) - from) / (to - from)));
  return [x, y, z + (slid * (view.getUint16(34, true) - 0x8000) * square) / TILE_SLIDE_STEPS];
}

/** Gives the height of every triangle that is over a point, which is from the eye. Skirts are upright, and left out. */
function surfaceOf(draws: TerrainDraw[]) {
  const tiles = draws.map((draw) => {
    const corners = Array.from(draw.mesh.indices, (index) => vertexOf(draw, index));
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    return { corners, box: [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)] };
  });
  return (x: number, y: number) =>
    tiles
      .filter(({ box }) => x > box[0] - 0.01 && y > box[1] - 0.01 && x < box[2] + 0.01 && y < box[3] + 0.01)
      .flatMap(({ corners }) => {
        const heights: number[] = [];
        for (let at = 0; at < corners.length; at += 3) {
          const [a, b, c] = [corners[at], corners[at + 1], corners[at + 2]];
          const area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
          const s = ((x - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (y - a[1])) / area;
          const t = ((b[0] - a[0]) * (y - a[1]) - (x - a[0]) * (b[1] - a[1])) / area;
          if (area > 0 && Math.min(s, t, 1 - s - t) > -1e-6) heights.push(a[2] + s * (b[2] - a[2]) + t * (c[2] - a[2]));
        }
        return heights;
      });
}

test('among mountains, tiles cover the land for 30 km with no crack, and underfoot they are the solid ground', async () => {
  const { x, y } = PEAKS;
  const ground = (await (await opening).source.loadGround(chunkAt(x + 0.7, y + 0.4)))!;
  const { z } = sampleGround(ground, x + 0.7, y + 0.4, createGroundSample());
  const draws = await drawsFrom(x, y, z + 2);
  const heightsAt = surfaceOf(draws);
  expect(heightsAt(0.7, 0.4)).toEqual([expect.closeTo(-2, 3)]);
  for (let turn = 0; turn < 200; turn++) {
    const meters = 30_000 * 0.96 ** turn;
    const heights = heightsAt(meters * Math.sin(turn + 1), meters * Math.cos(turn + 1));
    expect(heights[0] - heights.at(-1)!).toBeCloseTo(0, 3);
  }
  // A gap may be as wide as a tenth of a pixel.
  for (const draw of draws) {
    for (const index of [...new Set(draw.mesh.indices)].filter((each) => each < 81 && each % 7 === 1)) {
      const [east, north] = vertexOf(draw, index);
      const heights = heightsAt(east, north);
      expect(Math.max(...heights) - Math.min(...heights)).toBeLessThan(1e-4 * Math.hypot(east, north, 10));
    }
  }
});

test('ground does not jump when finer tiles take over', async () => {
  // From this line, tiles of each of the finest levels are exactly at their range.
  const [x, y, step] = [512 * Math.round(PEAKS.x / 512), PEAKS.y + 1, 0.02];
  const z = (await opening).source.land!.factsAt(x, y) as { z: number };
  const [before, after] = [await drawsFrom(x - step, y, z.z - 30), await drawsFrom(x + step, y, z.z - 30)];
  expect(after.filter(({ mesh }) => !before.some((draw) => draw.mesh === mesh)).length).toBeGreaterThan(5);
  const [was, is] = [before, after].map(surfaceOf);
  for (let east = 9.3; east < 3000; east *= 1.03)
    expect(Math.abs(is(east - step, 0.3)[0] - was(east + step, 0.3)[0])).toBeLessThan(0.03);
});

test('a flyer at 100 km a second needs as few new tiles as one at 1 km a second, and a jump is no flight', () => {
  const countAt = (speed: number) => {
    const [watch, seen] = [createMotionWatch(), new Set()];
    let settled = 0;
    for (let frame = 0; frame <= 150; frame++) {
      const viewer = { x: 1e7 + (speed * frame) / 30, y: 1e7, z: 0 };
      const liftMeters = watch(viewer, (1000 * frame) / 30).hasteMeters;
      const want = (address) => void seen.add(JSON.stringify(address));
      planTiles({ side: 24, vantages: [{ ...viewer, liftMeters }], margin: 1.12, want });
      if (frame === 60) settled = seen.size;
    }
    return (seen.size - settled) / 3;
  };
  for (const speed of [50, 1000, 100_000]) expect(countAt(speed)).toBeLessThan(45);
  const watch = createMotionWatch();
  const motions = [0, 0, 5e6, 5e6].map((x, frame) => watch({ x, y: 0, z: 0 }, 33 * frame));
  expect(motions.map(({ hasteMeters }) => hasteMeters)).toEqual([0, 0, 0, 0]);
});
