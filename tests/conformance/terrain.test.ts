import { existsSync, readFileSync } from 'node:fs';
import { formatId } from '@portalspace/common';
import {
  blendCell,
  type BlendLayer,
  groundOfPatch,
  loadTerrainPatch,
  splitsSouthWestToNorthEast,
  terrainTextureOf,
  vertexIndex,
  waterCorners,
} from '@portalspace/dats';
import { openWorld } from '@portalspace/dats/node';
import { columnOf, createGroundSample, originOf, rowOf, sampleGround } from '@portalspace/space';
import { afterAll, expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { expected, FIXTURE } from '../support/fixture.ts';

const heights = expected('heights');
const { dats, records, region } = await openWorld(FIXTURE);
afterAll(dats.close);

const landblockIn = (id: string) => Number(id) >>> 16;
const splits = (landblock: number, x: number, y: number) =>
  splitsSouthWestToNorthEast(8 * columnOf(landblock) + x, 8 * rowOf(landblock) + y);

test('world ground gives every height', async () => {
  const input = heights.points.map(({ x, y }) => `${x} ${y}\n`).join('');
  const { code, stdout, stderr } = await runCli(['world', 'ground', '--dats', FIXTURE], { input });
  const answers = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect({ code, stderr, count: answers.length }).toEqual({ code: 0, stderr: '', count: 2052 });
  const wrong = heights.points.filter(
    ({ z }, i) => !(answers[i].ok && Math.abs(answers[i].z - z) <= heights.tolerance),
  );
  expect(wrong).toEqual([]);
});

test.each(Object.keys(heights.splits))('the diagonals of %s', (id) => {
  const digits = Array.from({ length: 64 }, (_, cell) => Number(splits(landblockIn(id), cell >> 3, cell & 7)));
  expect(digits.join('')).toBe(heights.splits[id]);
});

const blends = expected('blend');

test.each(Object.keys(blends))('the textures, masks and water of %s', async (id) => {
  const patch = await loadTerrainPatch(records, region, landblockIn(id));
  if (!patch.ok) throw new Error(patch.code);
  const texture = (type: number) => formatId(terrainTextureOf(region.texMerge, type)!.textureId);
  const layer = ({ type, maskId, rotation }: BlendLayer) => ({
    texture: texture(type),
    alpha: formatId(maskId),
    rotation,
  });
  const chosen = blends[id].map(({ x, y }) => {
    const { code, baseType, overlays, roads } = blendCell(region.texMerge, patch.value, x, y);
    return {
      x,
      y,
      palCode: formatId(code),
      base: texture(baseType),
      overlays: overlays.map((overlay) => ({ ...layer(overlay), tcode: overlay.corners })),
      roads: roads.map(layer),
      water: [0, 1, 1, 1, 2][waterCorners(patch.value, x, y)],
    };
  });
  expect(chosen).toEqual(blends[id]);
});

// Derived from the retail game, so it is not in the repository.
const REAL_CELLS = new URL('../../../shared/outside-data/ac-terrain/cell-splits.json', import.meta.url);

test.skipIf(!existsSync(REAL_CELLS))('real cells have our diagonals, and real objects stand on our ground', () => {
  const cells = JSON.parse(readFileSync(REAL_CELLS, 'utf8'));
  expect(cells).toHaveLength(27);
  for (const { landblock: name, cellX, cellY, diagonal, corners, points } of cells) {
    const landblock = Number.parseInt(name, 16);
    expect(splits(landblock, cellX, cellY), name).toBe(diagonal === 'SW-NE');
    const patch = { landblock, heights: new Float32Array(81), words: new Uint16Array(81), allWater: false };
    patch.heights.set([corners.sw, corners.nw], vertexIndex(cellX, cellY));
    patch.heights.set([corners.se, corners.ne], vertexIndex(cellX + 1, cellY));
    const origin = originOf(landblock);
    for (const [guid, x, y, z] of points) {
      const ground = sampleGround(groundOfPatch(patch), origin.x + x, origin.y + y, createGroundSample());
      expect(Math.abs(ground.z - z), guid).toBeLessThan(0.008);
    }
  }
});
