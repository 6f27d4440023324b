import {
  type Frame,
  type OutdoorsView,
  type Preset,
  type Rect,
  type RoomsView,
  TERRAIN_VERTEX_BYTES,
  TERRAIN_VERTEX_LAYOUT,
  VERTEX_BYTES,
  VERTEX_LAYOUT,
} from '@portalspace/frame';
import { createBufferCache } from './buffers.ts';
import { createReglOn } from './context.ts';
import { createFrameBlock } from './frame-block.ts';
import { createModelPass } from './model-pass.ts';
import { createOpeningPass, type FrameOutlines } from './opening-pass.ts';
import { type DrawCounts, type PassKit, props } from './pass.ts';
import { createShadowPass } from './shadow-pass.ts';
import { createSkyPass } from './sky-pass.ts';
import { createSpritePass } from './sprite-pass.ts';
import {
  ANYWHERE,
  createStencilScope,
  IN_OUTDOORS,
  MARK_OUTDOORS,
  OVER_ROOMS,
  type Stencil,
  visitStencils,
} from './stencils.ts';
import { createTerrainPass } from './terrain-pass.ts';
import { createTextures, type Images } from './textures.ts';

export interface Renderer {
  readonly images: Images;
  draw(frame: Frame): DrawCounts;
  destroy(): void;
}

export interface RendererOptions {
  preset: Preset;
  /** Texture colours with no light, shadow, fog or water. */
  flat: boolean;
  terrainLayers: number;
}

/** WebGL 2 promises textures of only 2,048 pixels a side, which the wide shadow map may exceed. */
function fitToDevice(gl: WebGL2RenderingContext, preset: Preset): Preset {
  const pixels = Math.min(preset.stillShadows.pixels, gl.getParameter(gl.MAX_TEXTURE_SIZE) as number);
  return { ...preset, stillShadows: { ...preset.stillShadows, pixels } };
}

/** The context needs a stencil buffer. If it is lost, destroy the renderer, and make another when it is back. */
export function createRenderer(gl: WebGL2RenderingContext, options: RendererOptions): Renderer {
  const { flat, terrainLayers } = options;
  const preset = fitToDevice(gl, options.preset);
  const regl = createReglOn(gl);
  const kit: PassKit = { regl, gl, preset, flat, counts: { drawCalls: 0, triangles: 0 } };
  const textures = createTextures(gl, preset, terrainLayers);
  const modelBuffers = createBufferCache(regl, VERTEX_LAYOUT, VERTEX_BYTES);
  const terrainBuffers = createBufferCache(regl, TERRAIN_VERTEX_LAYOUT, TERRAIN_VERTEX_BYTES);
  const models = createModelPass(kit, modelBuffers, false);
  const rooms = createModelPass(kit, modelBuffers, true);
  const drawTerrain = createTerrainPass(kit, terrainBuffers);
  const drawSky = createSkyPass(kit, modelBuffers);
  const drawSprites = createSpritePass(kit);
  const shadows = flat ? undefined : createShadowPass(kit, modelBuffers);
  const openings = createOpeningPass(kit);
  const putFrame = createFrameBlock(gl);
  const under = createStencilScope(regl);
  const inBox = regl({ scissor: { enable: true, ...props(regl, 'box') } });

  function boxOf({ left, right, bottom, top }: Rect): { x: number; y: number; width: number; height: number } {
    const pixel = (edge: number, size: number): number => Math.round(((edge + 1) / 2) * size);
    const [x, y] = [pixel(left, gl.drawingBufferWidth) - 1, pixel(bottom, gl.drawingBufferHeight) - 1];
    return {
      x,
      y,
      width: pixel(right, gl.drawingBufferWidth) + 1 - x,
      height: pixel(top, gl.drawingBufferHeight) + 1 - y,
    };
  }

  function drawRooms(kind: 'solid' | 'blended', { walls, furniture, movers, entities }: RoomsView): void {
    rooms[kind]([...furniture, ...walls]);
    models[kind]([...entities, ...movers]);
  }

  /** Draws the outdoors, then replaces what shows in each building's openings with its rooms. */
  function drawOutdoors(frame: Frame, outdoors: OutdoorsView, outlines: FrameOutlines, stencil: Stencil): void {
    const outside = [...outdoors.entities, ...outdoors.shells, ...outdoors.objects, ...outdoors.scenery];
    under(stencil, () => {
      models.solid(outside);
      drawTerrain(outdoors.terrain);
      drawSky(frame, outdoors.sky);
      models.blended(outside);
    });
    outdoors.visits.forEach((visit, i) => {
      const { mark, within, cover } = visitStencils(i + 1, stencil);
      under(mark, () => openings.mark(outlines.visits[i].mark));
      under(within, () => openings.punch(outlines.visits[i].punch));
      under(cover, () => drawRooms('solid', visit));
      under(within, () => {
        drawRooms('blended', visit);
        drawSprites(frame.camera, visit.sprites);
      });
    });
    const hasSprites = outdoors.sprites.instances > 0;
    if (outdoors.visits.length > 0 && (hasSprites || outside.some(({ blended }) => blended.count > 0))) {
      // The rooms have painted over whatever blended things stand in front of their openings.
      under(OVER_ROOMS, () => {
        openings.seal(outlines.entries);
        models.blended(outside);
      });
    }
    if (hasSprites) under(stencil, () => drawSprites(frame.camera, outdoors.sprites));
  }

  function drawFrame(frame: Frame): void {
    const { outdoors, indoors } = frame;
    const outlines = openings.upload(frame);
    if (outdoors?.shadows) shadows?.draw(outdoors.shadows);
    regl.clear({ color: [0, 0, 0, 1], depth: 1, stencil: 0 });
    if (outdoors && indoors) {
      under(MARK_OUTDOORS, () => openings.mark(outlines.exits));
      inBox({ box: boxOf(outdoors.rect) }, () => drawOutdoors(frame, outdoors, outlines, IN_OUTDOORS));
      // The viewer's rooms hide the outdoors however near it is, as the ground is to a cellar.
      regl.clear({ depth: 1 });
      openings.seal(outlines.exits);
    } else if (outdoors) drawOutdoors(frame, outdoors, outlines, ANYWHERE);
    if (!indoors) return;
    drawRooms('solid', indoors);
    drawRooms('blended', indoors);
    drawSprites(frame.camera, indoors.sprites);
  }

  return {
    images: textures,
    draw(frame) {
      Object.assign(kit.counts, { drawCalls: 0, triangles: 0 });
      regl.poll();
      textures.putInstances(frame.instances, frame.instanceFloats);
      putFrame(frame);
      drawFrame(frame);
      modelBuffers.sweep();
      terrainBuffers.sweep();
      return { ...kit.counts };
    },
    destroy() {
      shadows?.destroy();
      textures.destroy();
      regl.destroy();
    },
  };
}
