import { REGION_ID } from '@portalspace/dat';
import { chunksAround, createGroundSample, originOf, sampleGround } from '@portalspace/space';
import { seaBeyond, TERRAIN_VERTEX_BYTES, TERRAIN_VERTEX_LAYOUT } from '@portalspace/space/scene';
import { beforeAll, expect, test } from 'vitest';
import { fixtureRecords } from '../../../../tests/support/fixture.ts';
import { createRecords, memorySource } from '../src/index.ts';
import { worldEdgesOf } from '../src/scene/sea.ts';
import { meshLandblock, terrainLayersOf } from '../src/scene/terrain.ts';
import { groundOfPatch, loadTerrainPatch } from '../src/terrain/patch.ts';

const VILLAGE = 0xa9b4;
let region, patches;
beforeAll(async () => {
  const records = createRecords(
    memorySource({ portal: await fixtureRecords('portal'), cell: await fixtureRecords('cell') }),
  );
  region = await records.get('Region', REGION_ID);
  const found = chunksAround(VILLAGE, 1).map((id) => loadTerrainPatch(records, region, id));
  patches = (await Promise.all(found)).map(({ value }) => value);
});

const neighboursOf = ({ landblock }) =>
  patches.filter((other) => chunksAround(landblock, 1).slice(1).includes(other.landblock));

/** Three to a triangle, in world metres. */
function verticesOf(patch) {
  const { vertices, indices } = meshLandblock(region.texMerge, patch, neighboursOf(patch));
  const corner = originOf(patch.landblock);
  return Array.from(indices, (index) => {
    const at = index * TERRAIN_VERTEX_BYTES;
    const [x, y, z] = new Float32Array(vertices.buffer, at, 3);
    const normal = [...new Int8Array(vertices.buffer, at + TERRAIN_VERTEX_LAYOUT.normal.offset, 3)];
    return { x: corner.x + x, y: corner.y + y, z, normal };
  });
}

test('the middle of every drawn triangle lies on the ground that players walk on', () => {
  for (const patch of patches) {
    const vertices = verticesOf(patch);
    expect(vertices).toHaveLength(64 * 6);
    for (let i = 0; i < vertices.length; i += 3) {
      const [x, y, z] = ['x', 'y', 'z'].map(
        (axis) => (vertices[i][axis] + vertices[i + 1][axis] + vertices[i + 2][axis]) / 3,
      );
      expect(z).toBeCloseTo(sampleGround(groundOfPatch(patch), x, y, createGroundSample()).z, 4);
    }
  }
});

test('landblocks agree on the height and the normal of the vertices that they share, which lean downhill', () => {
  const known = new Map();
  for (const { x, y, ...rest } of patches.flatMap(verticesOf)) {
    if (!known.has(`${x} ${y}`)) known.set(`${x} ${y}`, { x, y, ...rest });
    expect(known.get(`${x} ${y}`)).toMatchObject(rest);
  }
  expect(known.size).toBe(25 * 25);
  const leans = [...known.values()].map(
    ({ x, y, z, normal }) => ((known.get(`${x + 24} ${y}`)?.z ?? z) - z) * normal[0],
  );
  expect(leans.reduce((sum, lean) => sum + lean)).toBeLessThan(0);
});

test('a region that lists no terrain textures leaves every layer without one', () => {
  const layers = terrainLayersOf({ ...region.texMerge, terrainTextures: [] });
  expect(layers.slice(0, 33)).toEqual(Array(33).fill(0));
  expect(layers).toHaveLength(33 + 8);
});

test('the sea goes on beyond a world that ends in sea, and not beyond one that ends in land', () => {
  expect(
    seaBeyond(patches.flatMap((patch) => worldEdgesOf(region.texMerge, patch, neighboursOf(patch)))),
  ).toBeUndefined();
  const allSea = patches.find(({ allWater }) => allWater);
  const sea = seaBeyond(worldEdgesOf(region.texMerge, allSea, []));
  expect(sea.mesh).toMatchObject({
    hasWater: true,
    layers: [sea.layer],
    highMeters: allSea.heights[0],
  });
});
