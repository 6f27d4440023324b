// What a back end is given, and what it must offer.
import type { Camera } from './camera.ts';
import type { Lighting } from './lighting.ts';
import type { Mipmaps } from './mipmaps.ts';
import type { Pass } from './passes.ts';
import type { Preset } from './quality.ts';
import type { OutdoorsView } from './visible.ts';

/**
 * One picture, as plain data. It is valid until the next is described. Every place in it but the camera's is relative
 * to the eye, so single precision serves however far out that is.
 */
export interface Frame {
  camera: Camera;
  /** Any steady clock. It can be too large for single precision. */
  seconds: number;
  lighting: Lighting;
  lamps: OutdoorsView['lamps'];
  /** Where to look a point up in each shadow map, which may have been drawn for an earlier frame. */
  shadowMatrices: Record<'still' | 'live', number[]> | undefined;
  passes: Pass[];
  /** What batches and sprites point into. */
  instances: Float32Array;
  /** How many of `instances` are in use. */
  instanceFloats: number;
  /** Four floats each: a place, and the metres that are added to its depth. */
  portalVertices: Float32Array;
}

/** A renderer's images. An image may be in several tiers at once, and the sharpest is drawn. */
export interface Images {
  /** How many images each tier holds on this device. */
  readonly capacities: number[];
  /** Only a renderer that can shade by meshes' finishes has it, and wants their maps. It does so once this resolves. */
  loadFinishes?(): Promise<void>;
  /** The caller keeps within the tier's capacity, and sizes `mipmaps` for it. */
  put(image: number, tier: number, mipmaps: Mipmaps): void;
  remove(image: number, tier: number): void;
  putTerrain(layer: number, mipmaps: Mipmaps): void;
}

export interface DrawCounts {
  drawCalls: number;
  triangles: number;
}

export interface Renderer {
  readonly images: Images;
  /** Runs the frame's passes in order. */
  draw(frame: Frame): DrawCounts;
  destroy(): void;
}

export interface RendererOptions {
  preset: Preset;
  /** Texture colours with no light, shadow, fog or water. */
  flat: boolean;
  terrainLayers: number;
}

/** A back end's hold on one canvas. It has one renderer at a time. */
export interface Backend {
  /** As `<html data-renderer>` shows it. */
  readonly name: string;
  /** The device has dropped what it held. Destroy the renderer, and make another when this is false again. */
  isLost(): boolean;
  createRenderer(options: RendererOptions): Renderer;
  /** Frees the device at once. The canvas cannot be drawn on again. */
  release(): void;
}
