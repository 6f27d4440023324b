import { KHRMaterialsEmissiveStrength, KHRMaterialsUnlit, KHRTextureTransform } from '@gltf-transform/extensions';
import { decodeModelImage } from '@portalspace/gltf';
import { readWholeScene } from '@portalspace/gltf/scene';
import { FINISH_FLOATS, meshPackedModel, varyModel, VERTEX_BYTES } from '@portalspace/space/scene';
import { describe, expect, test } from 'vitest';
import { compileModel } from '../../packages/formats/gltf/src/compile.ts';
import { actorAt, frameOf, verticesOf } from '../../packages/view/frame/test/scenes.ts';
import { createFrameDescriber, createScene, presetFor } from '../../packages/view/frame/src/index.ts';
import { type Glb, glbOf, quartered } from './glbs.ts';

const compile = async (build: (glb: Glb) => unknown) => compileModel(await glbOf(build));
const png = (...rgb: number[]) => quartered('png', ...Array(4).fill([...rgb, 255]));
const textureOf = (glb: Glb, bytes: Uint8Array) =>
  glb.document.createTexture('map').setImage(bytes).setMimeType('image/png');
const meshOf = ({ model }) =>
  meshPackedModel(
    model,
    ({ image }) => 10 + image,
    (image) => 100 + image,
  );
const [red, grey, blue] = await Promise.all([png(255, 0, 0), png(128, 128, 128), png(128, 128, 255)]);

describe('finishes', () => {
  test('a material keeps its factors and all its maps, and an image that two maps share is sent once', async () => {
    const compiled = await compile((glb) => {
      const strength = glb.document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
      const packed = textureOf(glb, grey);
      const material = glb.material([1, 1, 1, 1], red).setMetallicFactor(0.75).setRoughnessFactor(0.25);
      material.setMetallicRoughnessTexture(packed).setOcclusionTexture(packed).setOcclusionStrength(0.5);
      material.setNormalTexture(textureOf(glb, blue)).setNormalScale(2);
      material.setEmissiveTexture(material.getBaseColorTexture()).setEmissiveFactor([1, 0.5, 0]);
      material.setExtension(strength.extensionName, strength.setEmissiveStrength(4));
      glb.node().setMesh(glb.quad(1, 1, material));
      glb.node().setMesh(glb.quad(1, 1));
    });
    expect(compiled.warnings).toEqual([]);
    expect(compiled.images).toHaveLength(3);
    const { levels, images, maps } = meshOf(compiled);
    const { table, vertices } = levels[0].mesh.finishes;
    expect(table).toMatchObject([
      {
        metal: 0.75,
        roughness: 0.25,
        occlusionStrength: 0.5,
        normalScale: 2,
        emissive: [4, 2, 0],
        maps: {
          emissive: { image: 11 },
          normal: { image: 102 },
          metalRough: { image: 103 },
          occlusion: { image: 103 },
        },
      },
    ]);
    expect([images, maps]).toEqual([[11], [102, 11, 103]]);
    expect(vertices.filter((_, at) => at % FINISH_FLOATS === 2).join('')).toBe('111111000000');
  });

  test('matte and unlit materials have none', async () => {
    const compiled = await compile((glb) => {
      const unlit = glb.document.createExtension(KHRMaterialsUnlit).createUnlit();
      const shiny = glb.material().setRoughnessFactor(0).setNormalTexture(textureOf(glb, blue));
      for (const material of [glb.material(undefined, red), shiny.setExtension(unlit.extensionName, unlit)])
        glb.node().setMesh(glb.quad(1, 1, material));
    });
    expect(compiled.images).toHaveLength(1);
    expect(meshOf(compiled).levels[0].mesh.finishes).toBeUndefined();
  });

  function threeWays(glb: Glb) {
    const material = glb.material(undefined, red).setName('Brick');
    material.setNormalTexture(textureOf(glb, blue)).getNormalTextureInfo().setTexCoord(1);
    const tiled = glb.document.createExtension(KHRTextureTransform).createTransform().setScale([3, 3]);
    material
      .setOcclusionTexture(textureOf(glb, grey))
      .getOcclusionTextureInfo()
      .setExtension(tiled.extensionName, tiled);
    glb.node().setMesh(glb.quad(1, 1, material, { TEXCOORD_1: ['VEC2', [5, 6, 7, 8, 9, 10, 11, 12]] }));
  }

  test("a model's maps may lie in a second way, and one that lies in a third is reported", async () => {
    const compiled = await compile(threeWays);
    const { table, vertices } = meshOf(compiled).levels[0].mesh.finishes;
    expect(table[0].maps).toEqual({ normal: { image: 102, isSecond: true } });
    expect([...vertices.subarray(0, 6)]).toEqual([5, 6, 1, 7, 8, 1]);
    expect(compiled.warnings).toEqual([expect.stringContaining('without the occlusion map of material "Brick"')]);
  });

  test("a level's maps must lie as their colour does", async () => {
    const scene = await readWholeScene({ bytes: await glbOf(threeWays), resources: new Map(), missing: [] });
    expect(scene.paints[0].finish.maps).toEqual({});
    expect(scene.warnings).toEqual(['normal', 'occlusion'].map((map) => expect.stringContaining(`the ${map} map`)));
  });

  test('a damaged map is reported, and the model is drawn without it', async () => {
    const { warnings, images } = await compile((glb) =>
      glb.node().setMesh(glb.quad(1, 1, glb.material().setNormalTexture(textureOf(glb, blue.subarray(0, 60))))),
    );
    expect(warnings).toEqual([expect.stringContaining('without a map, as its texture "map" cannot be read')]);
    expect([...(await decodeModelImage(images[0])).rgba]).toEqual([128, 128, 255, 255]);
  });

  test('maps do not count towards the 32 textures, and those past 128 are reported', async () => {
    const { warnings, images } = await compile((glb) => {
      for (let i = 0; i < 129; i++)
        glb.node().setMesh(glb.quad(1, 1, glb.material().setNormalTexture(textureOf(glb, blue))));
    });
    expect(images).toHaveLength(128);
    expect(warnings).toEqual([expect.stringContaining('over 128 maps')]);
  });
});

describe('detail levels', () => {
  /** A ball of radius 1, in 3,200 triangles. */
  function ball(glb: Glb, material?) {
    const points = Array.from({ length: 41 * 41 }, (_, at) => {
      const [down, round] = [(Math.PI * Math.floor(at / 41)) / 40, (Math.PI * (at % 41)) / 20];
      return [Math.sin(down) * Math.sin(round), Math.cos(down), Math.sin(down) * Math.cos(round)];
    }).flat();
    const indices = Array.from({ length: 40 * 40 }, (_, at) =>
      [0, 41, 1, 1, 41, 42].map((step) => at + Math.floor(at / 40) + step),
    );
    return glb.mesh({ POSITION: ['VEC3', points], NORMAL: ['VEC3', points] }, indices.flat(), material);
  }
  const describeFrame = createFrameDescriber({ ...presetFor('high'), detailBias: 1 }, true);
  const drawn = (model, meters: number, more = {}) => {
    const actors = [actorAt(model, [0, meters, 0], 1, more)];
    const frame = frameOf(createScene(), { eye: [0, 0, 0], target: [0, 1, 0], actors }, describeFrame);
    return { frame, batch: frame.outdoors.entities[0] };
  };

  test('each has fewer triangles and vertices, and strays by about a pixel where it starts', async () => {
    const { levels } = meshOf(await compile((glb) => glb.node().setMesh(ball(glb))));
    expect(levels.length).toBeGreaterThan(2);
    levels.slice(1).forEach(({ mesh, solid }, i) => {
      expect(solid.count).toBeLessThan(0.71 * levels[i].solid.count);
      expect(mesh.vertices.length / VERTEX_BYTES).toBe(new Set(mesh.indices).size);
      const corners = verticesOf(mesh, solid).map(({ position }) => position);
      for (let at = 0; at < corners.length; at += 3) {
        const middle = [0, 1, 2].map((axis) => (corners[at][axis] + corners[at + 1][axis] + corners[at + 2][axis]) / 3);
        const pixels = ((1 - Math.hypot(...middle)) / levels[i].untilMeters / (2 * Math.tan(Math.PI / 6))) * 720;
        expect(pixels).toBeLessThan(2.5);
      }
    });
  });

  test('a larger copy keeps its detail further', async () => {
    const model = meshOf(await compile((glb) => glb.node().setMesh(ball(glb))));
    const meters = 1.5 * model.levels[0].untilMeters;
    expect(drawn(model, meters).batch.mesh).toBe(model.levels[1].mesh);
    expect(drawn(model, meters, { scale: 2 }).batch.mesh).toBe(model.levels[0].mesh);
  });

  test('each keeps its finishes, its blended triangles and its hidden nodes', async () => {
    const model = meshOf(
      await compile((glb) => {
        glb.node('glass').setMesh(ball(glb, glb.material([1, 1, 1, 0.5]).setAlphaMode('BLEND').setRoughnessFactor(0)));
        glb.node('stone').setMesh(ball(glb)).setTranslation([2, 0, 0]);
      }),
    );
    for (const { mesh, solid, blended } of varyModel(model, { nodes: { stone: false } }).levels) {
      expect([solid.count, blended.count]).toEqual([0, mesh.indices.length]);
      expect(new Set(Array.from(mesh.indices, (i) => mesh.finishes.vertices[FINISH_FLOATS * i + 2]))).toEqual(
        new Set([1]),
      );
    }
  });

  test('a straight limb keeps the vertices at which it bends', async () => {
    const heights = Array.from({ length: 101 }, (_, ring) => ring / 50);
    const { levels } = meshOf(
      await compile((glb) => {
        const hip = glb.node('hip');
        const skin = glb.document.createSkin().addJoint(hip).addJoint(glb.node('elbow', hip));
        const shares = heights.flatMap((y) => Array(4).fill(Math.min(1, Math.max(0, 0.5 + 5 * (y - 1)))));
        const mesh = glb.column(0.3, heights, undefined, {
          JOINTS_0: ['VEC4', Uint8Array.from(shares.flatMap(() => [0, 1, 0, 0]))],
          WEIGHTS_0: ['VEC4', shares.flatMap((share) => [1 - share, share, 0, 0])],
        });
        glb.node().setMesh(mesh).setSkin(skin);
      }),
    );
    const kept = verticesOf(levels[1].mesh, levels[1].solid).map(({ position }) => position[2]);
    expect(kept.length).toBeLessThan(levels[0].solid.count / 5);
    expect(kept.some((z) => Math.abs(z - 0.9) < 0.1) && kept.some((z) => Math.abs(z - 1.1) < 0.1)).toBe(true);
  });

  test('each has the morph targets of its own vertices, and an instance ends with their weights', async () => {
    const { model: packed } = await compile((glb) => glb.node().setMesh(ball(glb)));
    const [piece] = packed.pieces;
    const vertices = Uint32Array.from({ length: piece.positions.length / 3 }, (_, i) => i);
    piece.morphs = [{ target: 4, vertices, offsets: piece.positions }];
    const model = meshOf({ model: packed });
    const { frame, batch } = drawn(model, 1000, { morphs: [0, 0, 0, 0, 0.5] });
    const { starts, entries } = batch.mesh.morphs;
    expect(batch.mesh).toBe(model.levels.at(-1).mesh);
    verticesOf(batch.mesh, batch.solid).forEach(({ position }, i) => {
      const at = 8 * starts[batch.mesh.indices[i]];
      expect([...entries.subarray(at, at + 4)]).toEqual([...position, 4]);
    });
    const weightsOf = (shown, { firstTexel, texelsEach }) =>
      [...shown.instances.subarray(0, 4 * (firstTexel + texelsEach))].slice(-8);
    expect(weightsOf(frame, batch)).toEqual([0, 0, 0, 0, 0.5, 0, 0, 0]);
    const resting = drawn(model, 1000);
    expect(weightsOf(resting.frame, resting.batch)).toEqual(Array(8).fill(0));
  });
});
