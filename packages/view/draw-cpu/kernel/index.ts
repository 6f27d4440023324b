// The rasteriser's inner loops, in AssemblyScript. A function that follows `// @inline` is compiled into its callers.
export { fillColormaps } from './colormaps';
export { dither, PALETTE, usePalette } from './dither';
export { indexPixels, setImage, TEXTURE_COLORS, useTextureColors } from './images';
export { setShadowMaps } from './lighting';
export { drawModels, setMorphs } from './models';
export { setSkyObject } from './paint/model';
export { drawSky } from './paint/sky';
export { setSlide } from './paint/tile';
export { drawPortals } from './portals';
export { drawSketch, setSketchColor } from './sketches';
export { setFavor } from './spans';
export { drawSprites } from './sprites';
export { setMask, setNearnessMax, setTarget } from './target';
export { drawTerrain } from './terrain';
export { setFlat, UNIFORMS } from './uniforms';

/** The address is a multiple of 16. */
export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}
export function release(address: usize): void {
  heap.free(address);
}
