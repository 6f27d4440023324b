// Finds which placings of a model are in sight. A town has thousands, so this loop touches only numbers and typed arrays.
import { MATRIX_FLOATS } from '@portalspace/space';
import type { MeshedModel } from '@portalspace/space/scene';
import type { Volume } from './camera.ts';

/** Small things vanish sooner than large ones. */
export interface Reach {
  radiiMax: number;
  metersMax: number;
}

/** However small, a thing is drawn this far. */
const SEEN_METERS_MIN = 30;
/** Over this last share of its reach a thing shrinks away, which catches the eye less than vanishing does. */
const SHRINK_SHARE = 0.15;
/** A moving model may reach this much beyond its resting bounds. */
const MOVING_MARGIN = 1.5;

export const seenWithin = (radius: number, { metersMax, radiiMax }: Reach): number =>
  Math.min(metersMax, Math.max(SEEN_METERS_MIN, radius * radiiMax));

/** For each placing in sight: where its matrix starts, its distance, its scale, and the share of its size that it is drawn at. */
export const SIGHTING_FLOATS = 4;

export class Culler {
  /** What the last `cull` found. */
  sightings = new Float64Array(SIGHTING_FLOATS * 256);
  #volume: Volume | undefined;
  #planes = new Float64Array(0);

  /** The matrices, moved by `offset`, are relative to the eye. Returns how much of `sightings` it has filled. */
  cull(volume: Volume, model: MeshedModel, m: Float32Array, offset: readonly number[], reach?: Reach): number {
    if (volume !== this.#volume) this.#takePlanes(volume);
    const room = (SIGHTING_FLOATS * m.length) / MATRIX_FLOATS;
    if (room > this.sightings.length) this.sightings = new Float64Array(2 * room);
    const planes = this.#planes;
    const found = this.sightings;
    const planeFloats = volume.length;
    const { center, radius } = model;
    const swept = model.reach ?? radius * (model.levels[0].joints.length > 0 ? MOVING_MARGIN : 1);
    const cx = center[0];
    const cy = center[1];
    const cz = center[2];
    const east = offset[0];
    const north = offset[1];
    const up = offset[2];
    const metersMax = reach ? reach.metersMax : Infinity;
    const metersEach = reach ? radius * reach.radiiMax : Infinity;
    let length = 0;
    for (let at = 0; at < m.length; at += MATRIX_FLOATS) {
      const x = m[at] * cx + m[at + 1] * cy + m[at + 2] * cz + m[at + 3] + east;
      const y = m[at + 4] * cx + m[at + 5] * cy + m[at + 6] * cz + m[at + 7] + north;
      const z = m[at + 8] * cx + m[at + 9] * cy + m[at + 10] * cz + m[at + 11] + up;
      const scale = Math.sqrt(m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2]);
      const meters = Math.sqrt(x * x + y * y + z * z);
      let limit = metersEach * scale;
      if (limit < SEEN_METERS_MIN) limit = SEEN_METERS_MIN;
      if (!(limit < metersMax)) limit = metersMax;
      if (!(meters < limit)) continue;
      const least = -swept * scale;
      let i = 0;
      while (i < planeFloats && planes[i] * x + planes[i + 1] * y + planes[i + 2] * z + planes[i + 3] >= least) i += 4;
      if (i < planeFloats) continue;
      const size = (1 - meters / limit) / SHRINK_SHARE;
      found[length] = at;
      found[length + 1] = meters;
      found[length + 2] = scale;
      found[length + 3] = size < 1 ? size : 1;
      length += SIGHTING_FLOATS;
    }
    return length;
  }

  #takePlanes(volume: Volume): void {
    if (volume.length > this.#planes.length) this.#planes = new Float64Array(volume.length);
    for (let i = 0; i < volume.length; i++) this.#planes[i] = volume[i];
    this.#volume = volume;
  }
}
