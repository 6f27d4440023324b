import { Sides, SurfaceType } from '@portalspace/dat';
import { loadLandblock } from '@portalspace/dats';
import { meshModel } from '@portalspace/dats/meshes';
import { describeInterior, meshWing } from '@portalspace/dats/scene';
import { dot, planeOf, times } from '@portalspace/space';
import { lamplightAt, MaterialFlag } from '@portalspace/space/scene';
import { describe, expect, test } from 'vitest';
import { makeMipmaps, premultiply } from '../src/index.ts';
import { openFixture, verticesOf, VILLAGE } from './scenes.ts';

const [PANE, GLASS, WOOD, COTTAGE] = [0x0100002e, 0x08000043, 0x0800003a, 0x0100005b];

async function meshOf(id, change?, role = 'prop') {
  const source = await openFixture(change);
  const { mesh, solid, blended } = (await meshModel(source, { id, role })).levels[0];
  return { ...source, solid: verticesOf(mesh, solid), blended: verticesOf(mesh, blended) };
}
const flagsOf = ({ surface }) => surface[2];

describe('surfaces', () => {
  const { textured, clipMap, translucent, alpha, additive } = SurfaceType;

  test.each([
    { name: 'opaque', type: textured, set: 'solid', use: 'ignore' },
    { name: 'cut-out', type: clipMap, set: 'solid', use: 'cut' },
    { name: 'translucent cut-out', type: clipMap | translucent, set: 'blended', use: 'keep' },
    { name: 'translucent without its bit', type: textured, translucency: 0.25, set: 'blended', use: 'ignore' },
    { name: 'blended by alpha', type: textured | alpha, set: 'blended', use: 'keep' },
    { name: 'additive', type: textured | additive, set: 'blended', use: 'ignore' },
  ])('$name', async ({ type, translucency = 0, set, use }) => {
    const pane = await meshOf(PANE, (edit) =>
      edit(GLASS, (surface) => Object.assign(surface, { type, translucency, luminosity: 0.2 }), WOOD),
    );
    expect(pane[set]).toHaveLength(12);
    expect(pane.images).toMatchObject([{ alpha: use, clipMap: (type & clipMap) !== 0, repeats: false }]);
    const [{ color, surface }] = pane[set];
    expect([color[3], surface[0]]).toEqual([Math.round(255 * (1 - translucency)), 51]);
    expect((surface[2] & MaterialFlag.additive) !== 0).toBe((type & additive) !== 0);
  });

  test('a missing one is magenta, and reported once', async () => {
    const { solid, problems } = await meshOf(PANE, (_, { portal }) => portal.delete(GLASS));
    expect(solid[0].color).toEqual([255, 0, 255, 255]);
    expect(problems).toEqual(['Surface 0x08000043 is missing']);
  });

  test("plain colour is drawn on a model, and is only a shutter on a building's shell", async () => {
    expect((await meshOf(PANE)).blended[0].color).toEqual([0x96, 0xc8, 0xff, 128]);
    const { solid } = await meshOf(COTTAGE, undefined, 'shell');
    const shutters = solid.filter((vertex) => flagsOf(vertex) & MaterialFlag.shutter);
    expect(shutters).toHaveLength(2 * 6);
    expect(solid.filter(({ image }) => image[0] + image[1] === 0)).toEqual(shutters);
  });
});

describe('polygons', () => {
  const changePane = (alter) => (edit) => edit(PANE, (pane) => alter(pane.polygons.get(0), pane));

  test('each side faces the way that it winds', async () => {
    const { blended } = await meshOf(PANE);
    const triangles = [0, 3, 6, 9].map((first) => blended.slice(first, first + 3));
    const facings = triangles.map((corners) => planeOf(corners.map(({ position }) => position)).normal);
    expect(facings.map((facing) => facing[1])).toEqual([-1, -1, 1, 1]);
    triangles.forEach(([{ normal }], i) => expect(dot(times(normal, 1 / 127), facings[i])).toBe(1));
  });

  test('a back may have a surface of its own', async () => {
    const { solid, blended } = await meshOf(
      PANE,
      changePane((polygon, pane) => {
        pane.surfaces.push(WOOD);
        Object.assign(polygon, { sides: Sides.ownBack, backSurface: 1, backUvs: [0, 0, 0, 9] });
      }),
    );
    expect([solid.length, blended.length]).toEqual([6, 6]);
    expect(solid[1]).toMatchObject({ position: [-1, 0, 2], uv: [0, 0], normal: [0, 127, 0, 0] });
  });

  test('one that names a vertex or a surface that is not there is left out', async () => {
    expect(
      (
        await meshOf(
          PANE,
          changePane((polygon) => (polygon.vertexIds[2] = 99)),
        )
      ).blended,
    ).toEqual([]);
    expect(
      (
        await meshOf(
          PANE,
          changePane((polygon) => (polygon.frontSurface = 7)),
        )
      ).blended,
    ).toEqual([]);
  });
});

describe('lamps', () => {
  test('follow the retail formula', () => {
    const lamps = [{ position: [0, 0, 4], color: [1, 0.5, 0], intensity: 20, reachMeters: 8 }];
    expect(lamplightAt(lamps, [0, 0, 0], [0, 0, 1])).toEqual([0.625, 0.3125, 0]);
    expect(lamplightAt(lamps, [0, 0, 0], [1, 0, 0])[0]).toBeCloseTo(0.625 / 3);
    expect(lamplightAt(lamps, [0, 0, 0], [0, 0, -1])).toEqual([0, 0, 0]);
    expect(lamplightAt(lamps, [0, 0, 3.5], [0, 0, 1])).toEqual([1, 0.5, 0]);
    expect(lamplightAt(lamps, [0, 0, -4], [0, 0, 1])).toEqual([0, 0, 0]);
  });

  test('are baked into the room that they stand in, whose openings are left open', async () => {
    const source = await openFixture();
    const { cells } = await loadLandblock(source.records, source.region, VILLAGE);
    const wing = await meshWing(source, cells[0].id, cells, await describeInterior(source.records, cells));
    const { walls, furniture } = wing.rooms.get(cells[0].id);
    const vertices = verticesOf(wing.walls, walls.solid);
    expect(Math.max(...vertices.map(({ lamplight }) => lamplight[0]))).toBe(255);
    expect(vertices.filter(({ image }) => image[0] + image[1] === 0)).toEqual([]);
    expect([walls.blended.count, furniture.solid.count > 0]).toEqual([0, true]);
  });
});

describe('mipmaps', () => {
  const pixelsOf = (width, height, ...rgba) => ({ width, height, rgba: Uint8Array.from(rgba) });

  test('go down to the mean, and a clear pixel lends them no colour', () => {
    const pixels = pixelsOf(2, 1, 200, 100, 0, 210, 0, 0, 255, 190);
    premultiply(pixels, 200);
    const levels = makeMipmaps(pixels, 4, { repeats: true });
    expect(levels.map(({ length }) => length)).toEqual([64, 16, 4]);
    expect([...levels[2]]).toEqual([100, 50, 0, 128].map((value) => expect.closeTo(value, -0.5)));
  });

  test('stretching reaches round the edge only of an image that repeats', () => {
    const pixels = pixelsOf(2, 1, 200, 0, 0, 255, 0, 0, 0, 255);
    expect([true, false].map((repeats) => makeMipmaps(pixels, 4, { repeats })[0][0])).toEqual([150, 200]);
  });
});
