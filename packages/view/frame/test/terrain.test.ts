import { chunksAround, originOf } from '@portalspace/space';
import { createGroundSample, loadTerrainPatch, sampleGround } from '@portalspace/dats';
import { beforeAll, expect, test } from 'vitest';
import { meshSea, meshTerrain, seaBeyond, terrainLayersOf, worldEdgesOf } from '../src/index.ts';
import { TERRAIN_VERTEX_BYTES, TERRAIN_VERTEX_LAYOUT } from '../src/mesh/terrain.ts';
import { openFixture, VILLAGE } from './scenes.ts';

let region, patches;
beforeAll(async () => {
  const source = await openFixture();
  region = source.region;
  const found = chunksAround(VILLAGE, 1).map((id) => loadTerrainPatch(source.records, region, id));
  patches = (await Promise.all(found)).map(({ value }) => value);
});

const neighboursOf = ({ landblock }) =>
  patches.filter((other) => chunksAround(landblock, 1).slice(1).includes(other.landblock));

/** Three to a triangle, in world metres. */
function verticesOf(patch) {
  const { vertices, indices } = meshTerrain(region.texMerge, patch, neighboursOf(patch));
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
      expect(z).toBeCloseTo(sampleGround(patch, x, y, createGroundSample()).z, 4);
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
  expect(seaBeyond(patches.flatMap((patch) => worldEdgesOf(patch, neighboursOf(patch))))).toBeUndefined();
  const allSea = patches.find(({ allWater }) => allWater);
  const sea = seaBeyond(worldEdgesOf(allSea, []));
  expect(meshSea(region.texMerge, sea)).toMatchObject({
    hasWater: true,
    layers: [sea.type],
    highMeters: allSea.heights[0],
  });
});
