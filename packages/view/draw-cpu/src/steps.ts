// Has the kernel draw the steps of a drawing.
import { type Mask, NEAR_METERS, SKETCH_NEARNESS } from '@portalspace/frame';
import { clamp } from '@portalspace/space';
import { BATCH_NUMBERS, CHUNK_NUMBERS, type Drawing, type Step } from './drawing.ts';
import type { Kernel } from './kernel.ts';
import { BAKED, CASTING, IN_SKY, LIT, REPLACE_DEPTH, TEST_DEPTH, VIEW, WRITE_DEPTH } from './layout.ts';
import type { Meshes } from './meshes.ts';
import type { Sheet } from './sheet.ts';
import { clearNearnessOf, shadowViewOf, viewOf } from './uniforms.ts';

/** Where a kernel has all that one drawing needs. */
export interface Setting {
  kernel: Kernel;
  meshes: Meshes;
  drawing: Drawing;
  sheet: Sheet;
  shadowMapOf(map: 'still' | 'live'): { address: number; pixels: number };
  instances: number;
  portalVertices: number;
}

/** What a surface's nearness is multiplied by, before it is compared with a pixel's. */
const FAVOR = {
  solid: 1,
  /** Glass often lies in the plane of its frame. */
  blended: 1.0002,
  /** It shows only where nothing has been drawn. */
  sky: 1e-20,
  always: 1e20,
};
/** The eye keeps 2 mm from a portal, which must cover its part of the picture however near it is. */
const PORTAL_NEAR_METERS = 0.0005;
const PORTAL_MANNERS = { test: TEST_DEPTH, write: WRITE_DEPTH, replace: REPLACE_DEPTH };
const TEXEL_BYTES = 16;

type Of<Kind extends Step['kind']> = Extract<Step, { kind: Kind }>;

function setView({ kernel }: Setting, view: number[]): void {
  kernel.write(kernel.addressOf('UNIFORMS') + 4 * VIEW, Float32Array.from(view));
}

function aimAtPicture(setting: Setting): void {
  const { kernel, sheet, drawing } = setting;
  kernel.setTarget(sheet.address - 4 * sheet.left, sheet.rowBytes, sheet.planeBytes, drawing.width, drawing.height);
  kernel.setNearnessMax(1 / NEAR_METERS);
  setView(setting, viewOf(drawing));
}

function applyMask({ kernel, sheet, drawing: { width, height } }: Setting, mask: Mask | undefined): void {
  const { left = -1, right = 1, top = 1, bottom = -1 } = mask?.bounds ?? {};
  const columnOf = (edge: number, margin: number): number =>
    clamp(Math.round(((edge + 1) / 2) * width) + margin, sheet.left, sheet.right);
  const rowOf = (edge: number, margin: number): number =>
    clamp(Math.round(((1 - edge) / 2) * height) + margin, 0, height);
  const { value = 0, test = 0, write = 0 } = mask ?? {};
  // Bounds that are not numbers would come to 0, which lies outside a strip.
  kernel.setMask(
    columnOf(left, -1) || sheet.left,
    rowOf(top, -1),
    columnOf(right, 1) || sheet.left,
    rowOf(bottom, 1),
    value,
    test,
    write,
  );
}

function drawBatches({ kernel, meshes, instances }: Setting, numbers: number[], manner: number): void {
  for (let at = 0; at < numbers.length; at += BATCH_NUMBERS) {
    const { vertices, kind, indices, morphs, runOf } = meshes.get(numbers[at]);
    const [first, count] = [numbers[at + 1], numbers[at + 2]];
    const run = runOf(first, count);
    if (run === 0) continue;
    kernel.setMorphs(morphs && numbers[at + 6] ? morphs.starts : 0, morphs?.entries ?? 0, morphs?.weightBytes ?? 0);
    const start = instances + TEXEL_BYTES * numbers[at + 3];
    kernel.drawModels(
      vertices,
      kind,
      indices + 4 * first,
      count,
      run,
      start,
      TEXEL_BYTES * numbers[at + 4],
      numbers[at + 5],
      manner,
    );
  }
}

function drawChunks({ kernel, meshes }: Setting, numbers: number[], isWater: boolean): void {
  for (let at = 0; at < numbers.length; at += CHUNK_NUMBERS) {
    const { vertices, kind, indices, indexCount, runOf } = meshes.get(numbers[at]);
    const run = runOf(0, indexCount);
    kernel.setSlide(numbers[at + 4], numbers[at + 5], numbers[at + 6], numbers[at + 7], numbers[at + 8] === 1);
    if (run !== 0)
      kernel.drawTerrain(
        vertices,
        kind,
        indices,
        indexCount,
        run,
        numbers[at + 1],
        numbers[at + 2],
        numbers[at + 3],
        isWater,
      );
  }
}

function drawShadows(setting: Setting, { map, matrix, batches }: Of<'shadows'>): void {
  const { kernel } = setting;
  const { address, pixels } = setting.shadowMapOf(map);
  kernel.bytesAt(address, 4 * pixels * pixels).fill(0);
  kernel.setTarget(address, 4 * pixels, 0, pixels, pixels);
  kernel.setMask(1, 1, pixels - 1, pixels - 1, 0, 0, 0);
  kernel.setNearnessMax(2);
  setView(setting, shadowViewOf(matrix, pixels));
  drawBatches(setting, batches, CASTING);
  aimAtPicture(setting);
}

function drawSky(setting: Setting, { objects }: Of<'sky'>): void {
  const { kernel, drawing } = setting;
  kernel.drawSky(drawing.lighting.ownSky, clearNearnessOf(drawing));
  kernel.setFavor(FAVOR.sky);
  for (const { batches, state } of objects) {
    const [u, v] = state.scroll.map((velocity) => (velocity * drawing.seconds) % 1);
    kernel.setSkyObject(state.opacity, state.luminosity ?? -1, state.diffuse ?? -1, u, v);
    drawBatches(setting, batches, IN_SKY);
  }
}

function drawSketch({ kernel, meshes, drawing }: Setting, sketch: Of<'sketch'>): void {
  const { vertices, vertexCount } = meshes.get(sketch.mesh);
  const [red, green, blue, alpha] = sketch.color;
  const linePixels = sketch.shapes === 'lines' ? Math.max(1, sketch.width * drawing.height) : 0;
  const hiddenAlpha = alpha * sketch.hiddenShare;
  kernel.setSketchColor(red, green, blue);
  // All of it is drawn faintly, and then what is in sight is made up to its full opacity.
  for (const [favor, opacity] of [
    [FAVOR.always, hiddenAlpha],
    [1 / SKETCH_NEARNESS, 1 - (1 - alpha) / (1 - hiddenAlpha)],
  ]) {
    kernel.setFavor(favor);
    if (opacity > 0)
      kernel.drawSketch(vertices, vertexCount, ...sketch.offset, linePixels, opacity, sketch.reachMeters);
  }
}

function drawPortals({ kernel, portalVertices }: Setting, { first, count, depth }: Of<'portals'>): void {
  kernel.setFavor(depth === 'replace' ? FAVOR.always : FAVOR.solid);
  kernel.setNearnessMax(1 / PORTAL_NEAR_METERS);
  kernel.drawPortals(portalVertices + TEXEL_BYTES * first, count, PORTAL_MANNERS[depth], NEAR_METERS);
  kernel.setNearnessMax(1 / NEAR_METERS);
}

function drawStep(setting: Setting, step: Step): void {
  const { kernel, sheet } = setting;
  kernel.setFavor(step.kind === 'models' && step.isBlended ? FAVOR.blended : FAVOR.solid);
  applyMask(setting, step.mask);
  switch (step.kind) {
    case 'shadows':
      return drawShadows(setting, step);
    case 'clear':
      return void kernel
        .bytesAt(sheet.address, 2 * sheet.planeBytes)
        .fill(0, step.buffers === 'all' ? 0 : sheet.planeBytes);
    case 'models':
      return drawBatches(setting, step.batches, step.baked ? BAKED : LIT);
    case 'terrain':
    case 'water':
      return drawChunks(setting, step.chunks, step.kind === 'water');
    case 'sky':
      return drawSky(setting, step);
    case 'sprites':
      return kernel.drawSprites(setting.instances + TEXEL_BYTES * step.firstTexel, step.instances);
    case 'portals':
      return drawPortals(setting, step);
    case 'sketch':
      return drawSketch(setting, step);
  }
}

/** It leaves the kernel aimed at the whole strip. */
export function drawSteps(setting: Setting): void {
  aimAtPicture(setting);
  for (const step of setting.drawing.steps) drawStep(setting, step);
  applyMask(setting, undefined);
}
