// Lines and translucent sheets that tools draw over the world.
import { subtract, type Vec3 } from '@portalspace/space';

/** Shapes of one colour. A back end may keep `vertices` for as long as it is given the same array, so never change one. */
export interface Sketch {
  /** Two vertices for each line, or three for each triangle. */
  shapes: 'lines' | 'triangles';
  /** In world metres. */
  origin: Vec3;
  /** x, y and z of each, from `origin`. */
  vertices: Float32Array;
  /** Red, green, blue and opacity, from 0 to 1. */
  color: [number, number, number, number];
  /** Multiplies the opacity wherever something is in front of it. */
  hiddenShare: number;
  /** How wide its lines are, as a share of the picture's height. */
  width: number;
  /** It fades out over the last third of this distance from the eye. */
  reachMeters: number;
}

/**
 * Blends a sketch into the picture, unlit and from either side, and leaves the depth alone. Its depth is tested as if it
 * were `SKETCH_NEARNESS` times as far from the eye, so that it shows on a surface that it lies in.
 */
export interface SketchPass extends Omit<Sketch, 'origin'> {
  kind: 'sketch';
  /** Its origin, from the eye. */
  offset: Vec3;
}

export const SKETCH_NEARNESS = 0.99;

export function listSketchPasses(sketches: readonly Sketch[], eye: Vec3): SketchPass[] {
  return sketches
    .filter(({ vertices }) => vertices.length > 0)
    .map(({ origin, ...sketch }) => ({ kind: 'sketch', ...sketch, offset: subtract(origin, eye) }));
}
