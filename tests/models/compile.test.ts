import {
  EXTMeshGPUInstancing,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRNodeVisibility,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { decodeModelImage } from '@portalspace/gltf';
import { decodeModelFile, encodeModelFile } from '@portalspace/protocol';
import { createRandom, cross, type PackedModel, shownCollision, subtract, type Vec3 } from '@portalspace/space';
import { meshPackedModel, varyModel } from '@portalspace/space/scene';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { compileModel } from '../../packages/formats/gltf/src/compile.ts';
import { poseJoints } from '../../packages/view/frame/src/joints.ts';
import { type Glb, glbOf, quartered, turnAboutZ, withJson } from './glbs.ts';

const compile = async (build: (glb: Glb) => unknown) => compileModel(await glbOf(build));
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 2));

/** The corners of the first piece's triangles, as the page would draw them at that moment. */
function drawn(compiled: PackedModel, motion = 'idle', seconds = 0): Vec3[] {
  const packed = decodeModelFile(encodeModelFile(compiled)) as PackedModel;
  const { rig, levels } = meshPackedModel(packed, () => 1);
  const matrix = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0);
  const matrices = new Float32Array(12 * 256);
  matrices.set(matrix);
  poseJoints(matrices, 0, { rig, joints: levels[0].joints, matrix, playback: { motion, seconds } });
  const { positions, joints, weights, indices } = packed.pieces[0];
  return Array.from(indices, (vertex) => {
    const point = [...positions.subarray(3 * vertex, 3 * vertex + 3), 1];
    const along = (axis: number, slot: number) =>
      point.reduce((sum, value, i) => sum + value * matrices[12 * joints[slot] + 4 * axis + i], 0) * weights[slot];
    return [0, 1, 2].map((axis) => [0, 1, 2, 3].reduce((sum, i) => sum + along(axis, 4 * vertex + i), 0) / 255) as Vec3;
  });
}
const facing = ([a, b, c]: Vec3[]) =>
  cross(subtract(b, a), subtract(c, a)).map((value) => Math.sign(Math.round(1e3 * value)) + 0);

describe('geometry', () => {
  test('y up becomes z up, and the front faces north', async () => {
    const { model } = await compile((glb) => glb.node().setMesh(glb.quad(2, 3)));
    expect(drawn(model).slice(0, 3)).toEqual([near(1, 0, 0), near(-1, 0, 0), near(-1, 0, 3)]);
    expect(facing(drawn(model))).toEqual([0, 1, 0]);
    expect([...model.pieces[0].normals.subarray(0, 3)]).toEqual(near(0, 1, 0));
    expect(model).toMatchObject({ joints: [], center: near(0, 0, 1.5), radius: expect.closeTo(1.803) });
  });

  test('a node takes on the transforms of its ancestors', async () => {
    const { model } = await compile((glb) => {
      const parent = glb
        .node()
        .setTranslation([0, 10, 0])
        .setRotation(turnAboutZ(90) as never)
        .setScale([2, 2, 2]);
      glb.node('', parent).setTranslation([1, 0, 5]).setMesh(glb.quad(2, 3));
    });
    expect(drawn(model)[2]).toEqual(near(6, 10, 14));
  });

  test.each([false, true])('a mirrored node still shows its front (animated: %s)', async (animated) => {
    const { model } = await compile((glb) => {
      const node = glb.node().setScale([-1, 1, 1]).setMesh(glb.quad(2, 3));
      if (animated)
        glb.animate('rise', node, 'translation', [
          [0, [0, 0, 0]],
          [1, [0, 1, 0]],
        ]);
    });
    expect(facing(drawn(model))).toEqual([0, 1, 0]);
    expect([...model.pieces[0].normals.subarray(0, 3)]).toEqual(near(0, 1, 0));
  });

  test.each([
    ['strip', 5, [0, 1, 3, 2]],
    ['fan', 6, [0, 1, 2, 3]],
  ] as const)('a %s becomes triangles that face one way', async (_, mode, indices) => {
    const { model } = await compile((glb) => {
      const mesh = glb.quad(2, 3);
      mesh
        .listPrimitives()[0]
        .setMode(mode)
        .setIndices(glb.accessor('SCALAR', Uint16Array.from(indices)));
      glb.node().setMesh(mesh);
    });
    expect([0, 3].map((at) => facing(drawn(model).slice(at)))).toEqual([
      [0, 1, 0],
      [0, 1, 0],
    ]);
  });

  test('it collides as it looks, however intricate, or as its collision nodes, which are not drawn', async () => {
    const trianglesOf = async (build: (glb: Glb) => unknown) => {
      const { model, collision } = await compile(build);
      return [model.pieces.length, collision.length / 9, Math.max(...collision)];
    };
    const heights = Array.from({ length: 601 }, (_, i) => i / 100);
    expect(await trianglesOf((glb) => glb.node().setMesh(glb.quad(2, 3)))).toEqual([1, 2, 3]);
    expect(await trianglesOf((glb) => glb.node().setMesh(glb.column(1, heights)))).toEqual([1, 4800, 6]);
    expect(
      await trianglesOf((glb) => [
        glb.node().setMesh(glb.quad(2, 3)),
        glb.node('Collision.001').setMesh(glb.column(1, [0, 5])),
      ]),
    ).toEqual([1, 8, 5]);
  });

  test('each instance of a mesh is drawn and counted', async () => {
    const { collision, summary } = await compile((glb) => {
      const instances = glb.document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
      instances.setAttribute('TRANSLATION', glb.accessor('VEC3', [0, 0, 0, 0, 10, 5]));
      instances.setAttribute('SCALE', glb.accessor('VEC3', [1, 1, 1, 2, 2, 2]));
      glb.node().setMesh(glb.quad(2, 3)).setExtension('EXT_mesh_gpu_instancing', instances);
    });
    expect(summary.triangles).toBe(4);
    expect([...collision.subarray(24, 27)]).toEqual(near(-2, 5, 16));
  });

  test('morph targets are drawn as they were saved', async () => {
    const { model, summary, warnings } = await compile((glb) => {
      const mesh = glb.quad(2, 3).setWeights([0.5]);
      const offsets = glb.accessor('VEC3', [0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 4, 0]);
      mesh.listPrimitives()[0].addTarget(glb.document.createPrimitiveTarget().setAttribute('POSITION', offsets));
      glb.animate('Grow', glb.node().setMesh(mesh), 'weights', [[0, [1, 1, 1]]]);
    });
    expect(drawn(model, 'Grow', 1)[2]).toEqual(near(-1, 0, 5));
    expect(summary.clips).toEqual(['Grow']);
    expect(warnings).toEqual([]);
  });

  test('a hidden node takes its children with it, from the picture and from collision, unless they are shown', async () => {
    const { model, collision, nodes } = await compile((glb) => {
      const glass = glb.material().setAlphaMode('BLEND');
      const door = glb.node('door').setMesh(glb.quad(1, 1));
      glb.node('pane', door).setMesh(glb.quad(1, 2, glass));
      glb.node('wall').setMesh(glb.quad(1, 3));
      const unseen = glb.document.createExtension(KHRNodeVisibility).createVisibility().setVisible(false);
      glb.node('secret').setMesh(glb.quad(1, 4)).setExtension('KHR_node_visibility', unseen);
    });
    const meshed = meshPackedModel(model, () => 1);
    function heightsWith(chosen?: Record<string, boolean>) {
      const [{ mesh, solid, blended }] = varyModel(meshed, { nodes: chosen }).levels;
      const floats = new Float32Array(mesh.vertices.buffer);
      const tops = ({ first, count }) =>
        [...mesh.indices.subarray(first, first + count)].filter((_, i) => i % 6 === 2).map((i) => floats[10 * i + 2]);
      const collides = [...shownCollision(collision, nodes, { nodes: chosen })].filter((_, i) => i % 18 === 8);
      return { solid: tops(solid), blended: tops(blended), collides };
    }
    expect(heightsWith()).toEqual({ solid: [1, 3], blended: [2], collides: [1, 2, 3] });
    expect(heightsWith({ door: false, secret: true })).toEqual({ solid: [3, 4], blended: [], collides: [3, 4] });
    expect(heightsWith({ door: false, pane: true })).toEqual({ solid: [3], blended: [2], collides: [2, 3] });
  });
});

describe('materials', () => {
  const CLOTH = [
    [255, 0, 0, 255],
    [0, 255, 0, 200],
    [0, 0, 255, 100],
    [255, 255, 255, 0],
  ];

  test('factors and vertex colours multiply in linear light, and only a blended material keeps their alpha', async () => {
    const colorOf = async (mode: 'OPAQUE' | 'BLEND') => {
      const { model } = await compile((glb) => {
        const mesh = glb.quad(1, 1, glb.material([1, 0.5, 0, 0.5]).setAlphaMode(mode), {
          COLOR_0: ['VEC4', new Uint8Array(16).fill(128)],
        });
        mesh.listPrimitives()[0].getAttribute('COLOR_0')!.setNormalized(true);
        glb.node().setMesh(mesh);
      });
      return [model.pieces[0].alpha, ...model.pieces[0].colors.subarray(0, 4)];
    };
    expect(await colorOf('OPAQUE')).toEqual(['ignore', 188, 137, 0, 255]);
    expect(await colorOf('BLEND')).toEqual(['keep', 188, 137, 0, 64]);
  });

  test('a mask is cut at its own cutoff', async () => {
    const image = await quartered('png', ...CLOTH);
    const { model, images } = await compile((glb) =>
      glb.node().setMesh(glb.quad(1, 1, glb.material(undefined, image).setAlphaMode('MASK').setAlphaCutoff(0.3))),
    );
    const { rgba } = await decodeModelImage(images[model.pieces[0].image - 1]);
    expect([0, 63, 64 * 63, 64 * 64 - 1].map((pixel) => rgba[4 * pixel + 3])).toEqual([255, 255, 255, 0]);
  });

  test('a texture of over 4096² pixels is reduced, and an opaque one keeps the colours under its alpha', async () => {
    const background = { r: 0, g: 255, b: 0, alpha: 0 };
    const image = await sharp({ create: { width: 8192, height: 2052, channels: 4, background } })
      .png()
      .toBuffer();
    const { images } = await compile((glb) => glb.node().setMesh(glb.quad(1, 1, glb.material(undefined, image))));
    const { width, height, rgba } = await decodeModelImage(images[0]);
    expect([width, height, ...rgba.subarray(0, 4).map((value) => Math.round(value / 255))]).toEqual([
      2048, 513, 0, 1, 0, 1,
    ]);
  });

  test('pixel art keeps its sharp edges', async () => {
    const image = await quartered('png', ...CLOTH);
    const { images } = await compile((glb) => {
      const material = glb.material(undefined, image);
      material.getBaseColorTextureInfo()!.setMagFilter(9728);
      glb.node().setMesh(glb.quad(1, 1, material));
    });
    const { width, rgba } = await decodeModelImage(images[0]);
    expect([width, ...rgba.subarray(4 * 255, 4 * 257)]).toEqual([512, ...CLOTH[0], ...CLOTH[1]]);
  });

  test('a specular-glossiness material, one that only glows, and glass', async () => {
    const image = await quartered('png', ...CLOTH);
    const { model } = await compile((glb) => {
      const { document } = glb;
      const texture = glb.material(undefined, image).getBaseColorTexture();
      const glossy = document.createExtension(KHRMaterialsPBRSpecularGlossiness).setRequired(true);
      const old = glossy.createPBRSpecularGlossiness().setDiffuseFactor([1, 0, 0, 1]).setDiffuseTexture(texture);
      const clear = document.createExtension(KHRMaterialsTransmission).createTransmission().setTransmissionFactor(1);
      for (const material of [
        glb.material().setExtension('KHR_materials_pbrSpecularGlossiness', old),
        glb.material([0, 0, 0, 1]).setEmissiveFactor([1, 1, 1]).setEmissiveTexture(texture),
        glb.material().setExtension('KHR_materials_transmission', clear),
      ])
        glb.node().setMesh(glb.quad(1, 1, material));
    });
    expect(
      model.pieces.map(({ image: number, luminosity, colors }) => [number, luminosity, ...colors.subarray(0, 4)]),
    ).toEqual([
      [1, 0, 255, 0, 0, 255],
      [1, 1, 255, 255, 255, 255],
      [0, 0, 255, 255, 255, 77],
    ]);
  });

  test('a JPEG, a texture transform, an unlit material and a second side', async () => {
    const image = await quartered('jpeg', ...CLOTH);
    const { model, images } = await compile((glb) => {
      const transform = glb.document.createExtension(KHRTextureTransform).setRequired(true).createTransform();
      const material = glb.material(undefined, image).setDoubleSided(true);
      material
        .getBaseColorTextureInfo()!
        .setExtension('KHR_texture_transform', transform.setScale([2, 3]).setOffset([0.5, 0]));
      material.setExtension('KHR_materials_unlit', glb.document.createExtension(KHRMaterialsUnlit).createUnlit());
      glb.node().setMesh(glb.quad(1, 1, material));
    });
    expect(
      [...(await decodeModelImage(images[0])).rgba.subarray(0, 4)].map((value) => Math.round(value / 255)),
    ).toEqual([1, 0, 0, 1]);
    expect([...model.pieces[0].uvs.subarray(2, 4)]).toEqual([2.5, 3]);
    expect(model.pieces.map(({ luminosity }) => luminosity)).toEqual([1, 1]);
    expect(facing(drawn({ ...model, pieces: model.pieces.slice(1) }))).toEqual([0, -1, 0]);
  });
});

describe('animation', () => {
  const slide = (name: string, keys: [number, number[]][], interpolation?: 'STEP' | 'CUBICSPLINE') =>
    compile((glb) => {
      const carrier = glb.node();
      glb.node('', carrier).setTranslation([0, 100, 0]).setMesh(glb.quad(1, 1));
      glb.animate(name, carrier, 'translation', keys, interpolation);
    });
  const heights = ({ model }: { model: PackedModel }, motion: string, ...times: number[]) =>
    times.map((seconds) => drawn(model, motion, seconds)[0][2] - 100);

  test('a skin blends its bones by their weights', async () => {
    const { model } = await compile((glb) => glb.arm());
    const [rest, bent] = [drawn(model), drawn(model, 'bend', 5)];
    const moved = (...at: number[]) =>
      bent[rest.findIndex((point) => point.every((v, i) => Math.abs(v - at[i]) < 1e-4))];
    expect(moved(0.15, 0.15, 0)).toEqual(near(0.15, 0.15, 0));
    expect(moved(0.15, 0.15, 2)).toEqual(near(1, 0.15, 0.85));
    // Two fifths of where it was, and three fifths of where the elbow alone would take it.
    expect(moved(0.15, 0.15, 1)).toEqual(near(0.06, 0.15, 0.91));
    expect(model.center).toEqual(near(0, 0, 1));
  });

  test('a clip that ends where it began repeats, and any other holds its last pose', async () => {
    const bob = await slide('bob', [
      [2, [0, 0, 0]],
      [3, [0, 8, 0]],
      [4, [0, 0, 0]],
    ]);
    expect(heights(bob, 'bob', 0, 0.5, 1, 2.5)).toEqual(near(0, 4, 8, 4));
    const lift = await slide('lift', [
      [0, [0, 0, 0]],
      [1, [0, 8, 0]],
    ]);
    expect(heights(lift, 'lift', 0.5, 1, 60.5)).toEqual(near(4, 8, 8));
    expect(lift.model.reach).toBeGreaterThan(8);
  });

  test('steps, splines and scales', async () => {
    expect(
      heights(
        await slide(
          'a',
          [
            [0, [0, 0, 0]],
            [1, [0, 8, 0]],
          ],
          'STEP',
        ),
        'a',
        0.9,
        1.5,
      ),
    ).toEqual(near(0, 8));
    const spline = await slide(
      'a',
      [
        [0, [0, 0, 0, 0, 0, 0, 0, 4, 0]],
        [2, [0, 0, 0, 0, 8, 0, 0, 0, 0]],
      ],
      'CUBICSPLINE',
    );
    expect(heights(spline, 'a', 0.5, 1)).toEqual(near(2.375, 5));
    const { model } = await compile((glb) =>
      glb.animate('grow', glb.node().setMesh(glb.quad(2, 2)), 'scale', [
        [0, [0, 0, 0]],
        [1, [2, 4, 1]],
      ]),
    );
    expect(drawn(model, 'grow', 0.5)[2]).toEqual(near(-1, 0, 4));
  });

  test('clips follow the gait under the names that exporters give them, and keep those names', async () => {
    const names = ['Idle_Gun', 'Armature|Idle', 'walkCycle', 'Running', 'Jump_Loop', 'Death01', 'Drunk', '__proto__'];
    const compiled = await compile((glb) => {
      const node = glb.node().setMesh(glb.quad(1, 1));
      names.forEach((name, i) => glb.animate(name, node, 'translation', [[0, [0, 100 + i, 0]]]));
    });
    const played = ['idle', 'walk', 'back', 'run', 'air', 'dead', ...names].flatMap((motion) =>
      heights(compiled, motion, 1),
    );
    expect(played).toEqual(near(1, 2, 2, 3, 4, 5, ...names.keys()));
  });

  test('a motion plays the clip that a plugin chooses, and a gait repeats it', async () => {
    const { model } = await compile((glb) => glb.arm());
    const meshed = meshPackedModel(model, () => 1);
    const { motions } = varyModel(meshed, { motions: { walk: 'bend', dead: 'bend', hurt: 'constructor' } }).rig;
    const [bending, held] = meshed.rig.motions.bend!;
    expect(motions).toEqual({ bend: [bending, held], walk: [bending], dead: [bending, held] });
  });
});

describe('a file that cannot be used', async () => {
  const image = await quartered('png', [1, 2, 3, 4], [1, 2, 3, 4], [1, 2, 3, 4], [1, 2, 3, 4]);
  const good = await glbOf((glb) => glb.arm(glb.material(undefined, image)));
  const changed = (change: (json: any) => unknown) => withJson(good, change);

  test.each([
    ['not a .glb', new TextEncoder().encode('<!doctype html>')],
    ['Git LFS pointer', new TextEncoder().encode('version https://git-lfs.github.com/spec/v1\noid sha256:00\n')],
    ['glTF 1.0', new TextEncoder().encode('{ "asset": { "version": "1.0" } }')],
    ['not a .glb', new Uint8Array()],
    ['cut short', good.subarray(0, good.length - 40)],
    ['over 32 MiB', new Uint8Array(33 << 20)],
    ['EXT_texture_avif', changed((json) => (json.extensionsRequired = ['EXT_texture_avif']))],
    ['../cloth.png, which is missing', changed((json) => (json.images = [{ uri: '../cloth.png' }]))],
    [
      'texture "cloth" cannot be read',
      changed((json) => (json.bufferViews[json.images[0].bufferView].byteLength = 60)),
    ],
    [
      'numbers in its accessors',
      changed((json) => json.accessors.push({ type: 'MAT4', componentType: 5126, count: 1e9 })),
    ],
    ['over 1,024 nodes', changed((json) => json.nodes.push(...Array.from({ length: 1024 }, () => ({}))))],
    ['its own ancestor', changed((json) => json.nodes.push({ children: [json.nodes.length] }))],
    ['bone 1, which is missing', changed((json) => json.skins[0].joints.pop())],
    ['no triangles', changed((json) => (json.meshes[0].primitives[0].mode = 1))],
    ['uses vertex 7', glbOf((glb) => glb.node().setMesh(glb.mesh({ POSITION: ['VEC3', [0, 0, 0]] }, [0, 0, 7])))],
    ['not finite', glbOf((glb) => glb.node().setMesh(glb.quad(NaN, 1)))],
    [
      '400,000 poses',
      glbOf((glb) =>
        glb.animate('', glb.arm().hip, 'scale', [
          [0, [1, 1, 1]],
          [1e9, [2, 2, 2]],
        ]),
      ),
    ],
    [
      'over 100,000 triangles. Simplify it from 101,888',
      glbOf((glb) => {
        const mesh = glb.column(
          1,
          Array.from({ length: 200 }, (_, i) => i),
        );
        for (let i = 0; i < 64; i++) glb.node().setMesh(mesh);
      }),
    ],
  ])('is refused, saying %s', async (cause, bytes) => {
    await expect(compileModel(await bytes)).rejects.toMatchObject({
      name: 'BadModel',
      message: expect.stringContaining(cause),
    });
  });

  test('with random damage is compiled or refused, and never hangs (seed 1)', async () => {
    const random = createRandom(1);
    const outcomes = new Set<string>();
    for (let round = 0; round < 60; round++) {
      const bytes = good.slice();
      bytes[Math.floor(random() * bytes.length)] = 48 + Math.floor(random() * 10);
      const outcome = await compileModel(bytes).then(
        ({ model }) => (drawn(model, 'bend', 0.5).flat().every(Number.isFinite) ? 'drawn' : 'not finite'),
        (error: Error) => error.name,
      );
      outcomes.add(outcome);
    }
    expect(outcomes).toEqual(new Set(['drawn', 'BadModel']));
  });
});
