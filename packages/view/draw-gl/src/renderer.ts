import type { Frame, Pass, PicturePass, Preset, Renderer, RendererOptions } from '@portalspace/frame';
import { TERRAIN_VERTEX_BYTES, TERRAIN_VERTEX_LAYOUT, VERTEX_BYTES, VERTEX_LAYOUT } from '@portalspace/space/scene';
import type { Vec4 } from 'regl';
import type { Bloom } from './bloom.ts';
import { createBufferCache } from './buffers.ts';
import { createReglOn } from './context.ts';
import { createFrameBlock } from './frame-block.ts';
import { createMaskScope } from './masks.ts';
import { traitsOf, uploadMeshData } from './mesh-data.ts';
import { createModelPass } from './model-pass.ts';
import type { PassKit } from './pass.ts';
import { createPictures, type Pictures } from './pictures.ts';
import { createPortalPass } from './portal-pass.ts';
import { createShadowPass } from './shadow-pass.ts';
import { createSketchPass, type SketchDrawer } from './sketch-pass.ts';
import { createSkyPass } from './sky-pass.ts';
import { createSpritePass } from './sprite-pass.ts';
import { createTerrainPass } from './terrain-pass.ts';
import { createTextures } from './textures.ts';
import { createWaterPass } from './water-pass.ts';

const CLEARS = { all: { color: [0, 0, 0, 1] as Vec4, depth: 1, stencil: 0 }, depth: { depth: 1 } };

const hasBloom = ({ passes }: Frame): boolean =>
  passes.some(
    (pass) =>
      pass.kind === 'models' && pass.batches.some(({ mesh }) => mesh.finishes && traitsOf(mesh.finishes).blooms),
  );

/** WebGL 2 promises textures of only 2,048 pixels a side, which the wide shadow map may exceed. */
function fitToDevice(gl: WebGL2RenderingContext, preset: Preset): Preset {
  const pixels = Math.min(preset.stillShadows.pixels, gl.getParameter(gl.MAX_TEXTURE_SIZE) as number);
  return { ...preset, stillShadows: { ...preset.stillShadows, pixels } };
}

/** The context needs a stencil buffer. */
export function createRenderer(gl: WebGL2RenderingContext, options: RendererOptions): Renderer {
  const { flat, terrainLayers } = options;
  const preset = fitToDevice(gl, options.preset);
  const regl = createReglOn(gl);
  const kit: PassKit = { regl, gl, preset, flat, counts: { drawCalls: 0, triangles: 0 } };
  const textures = createTextures(gl, preset, terrainLayers);
  const modelBuffers = createBufferCache(regl, VERTEX_LAYOUT, VERTEX_BYTES, (mesh) => uploadMeshData(gl, mesh));
  const terrainBuffers = createBufferCache(regl, TERRAIN_VERTEX_LAYOUT, TERRAIN_VERTEX_BYTES);
  const drawModels = createModelPass(kit, modelBuffers);
  const drawTerrain = createTerrainPass(kit, terrainBuffers);
  const drawSky = createSkyPass(kit, modelBuffers);
  const drawSprites = createSpritePass(kit);
  const shadows = flat ? undefined : createShadowPass(kit, modelBuffers);
  const portals = createPortalPass(kit);
  const putFrame = createFrameBlock(gl);
  const underMask = createMaskScope(kit);
  // A world without deep water makes neither.
  let pictures: Pictures | undefined;
  let drawWater: ReturnType<typeof createWaterPass> | undefined;
  let sketches: SketchDrawer | undefined;
  let createBloom: ((kit: PassKit) => Bloom) | undefined;
  let bloom: Bloom | undefined;

  function run(frame: Frame, pass: Pass): void {
    switch (pass.kind) {
      case 'shadows':
        return shadows?.draw(pass);
      case 'clear':
        return regl.clear(CLEARS[pass.buffers]);
      case 'models':
        return drawModels(pass);
      case 'terrain':
        return drawTerrain(pass);
      case 'picture':
        return drawPicture(frame, pass);
      case 'water':
        return (drawWater ??= createWaterPass(kit, terrainBuffers))(frame.camera, pass);
      case 'sky':
        return drawSky(frame, pass);
      case 'sprites':
        return drawSprites(frame.camera, pass);
      case 'portals':
        return portals.draw(pass);
      case 'sketch':
        return (sketches ??= createSketchPass(kit)).draw(pass);
    }
  }

  function drawPicture(frame: Frame, { target, camera, viewProjection, lighting, passes }: PicturePass): void {
    const view = { ...frame, camera, viewProjection, lighting, passes };
    putFrame(view);
    (pictures ??= createPictures(kit)).drawInto(target, () => runAll(view));
    putFrame(frame);
  }

  function runAll(frame: Frame): void {
    const { passes } = frame;
    let start = 0;
    // Neighbours that have one mask share a scope, which saves regl from checking its state again.
    passes.forEach(({ mask }, i) => {
      if (i + 1 < passes.length && passes[i + 1].mask === mask) return;
      const runNeighbours = (): void => passes.slice(start, i + 1).forEach((pass) => run(frame, pass));
      if (mask) underMask(mask, runNeighbours);
      else runNeighbours();
      start = i + 1;
    });
  }

  async function loadFinishes(): Promise<void> {
    const finishing = await import('./finishing.ts');
    kit.finishing = finishing;
    if (preset.bloom) createBloom = finishing.createBloom;
  }

  /** The shadow maps and the water's pictures come first, and have framebuffers of their own. */
  function runWithBloom(frame: Frame, { around }: Bloom): void {
    const first = frame.passes.findIndex(({ kind }) => kind === 'clear');
    runAll({ ...frame, passes: frame.passes.slice(0, first) });
    around(() => runAll({ ...frame, passes: frame.passes.slice(first) }));
  }

  return {
    images: flat ? textures : { ...textures, loadFinishes },
    draw(frame) {
      Object.assign(kit.counts, { drawCalls: 0, triangles: 0 });
      regl.poll();
      textures.putInstances(frame.instances, frame.instanceFloats);
      putFrame(frame);
      portals.upload(frame.portalVertices);
      if (createBloom && hasBloom(frame)) runWithBloom(frame, (bloom ??= createBloom(kit)));
      else runAll(frame);
      bloom?.sweep();
      modelBuffers.sweep();
      terrainBuffers.sweep();
      sketches?.sweep();
      return { ...kit.counts };
    },
    destroy() {
      shadows?.destroy();
      pictures?.destroy();
      bloom?.destroy();
      modelBuffers.destroy();
      textures.destroy();
      regl.destroy();
    },
  };
}
