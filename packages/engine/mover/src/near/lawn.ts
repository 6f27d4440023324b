import {
  CHUNK_METERS,
  columnOf,
  createGroundSample,
  Diagonal,
  type GroundPatch,
  type Point,
  rowOf,
  sampleGround,
} from '@portalspace/space';
import { WALKABLE_NORMAL_Z } from '../move/support.ts';

/** A point in each triangle of a square, whichever way it is cut, as shares of its side. */
const PROBES = [0.1, 0.9];

/** The squares of a chunk's ground that are dry and walkable all over. Of those, a step needs only the height. */
export class Lawn {
  readonly #west: number;
  readonly #south: number;
  readonly #side: number;
  readonly #meters: number;
  readonly #heights: Float32Array;
  /** Every other square is a hole here. */
  readonly #diagonals: Uint8Array;

  constructor(patch: GroundPatch | undefined) {
    const isPlain = patch !== undefined && !patch.exact && !patch.allWater;
    const side = (this.#side = isPlain ? patch.side : 0);
    this.#west = isPlain ? columnOf(patch.chunk) * CHUNK_METERS : 0;
    this.#south = isPlain ? rowOf(patch.chunk) * CHUNK_METERS : 0;
    this.#meters = CHUNK_METERS / (side || 1);
    this.#heights = isPlain ? patch.heights : new Float32Array();
    const ground = createGroundSample();
    const isEasy = (east: number, north: number): boolean => {
      sampleGround(patch!, this.#west + east * this.#meters, this.#south + north * this.#meters, ground);
      return ground.normalZ >= WALKABLE_NORMAL_Z && ground.waterDepth === 0;
    };
    this.#diagonals = Uint8Array.from(isPlain ? patch.diagonals : [], (diagonal, at) =>
      PROBES.every((north) => isEasy(Math.floor(at / side) + 0.5, (at % side) + north)) ? diagonal : Diagonal.hole,
    );
  }

  /** Puts a point on the ground, to the last bit as `sampleGround` has it. False if it is not over the lawn. */
  rest(point: Point): boolean {
    const side = this.#side;
    const east = (point.x - this.#west) / this.#meters;
    const north = (point.y - this.#south) / this.#meters;
    if (!(east > 0 && east < side && north > 0 && north < side)) return false;
    const squareX = east | 0;
    const squareY = north | 0;
    const diagonal = this.#diagonals[squareX * side + squareY];
    if (diagonal === Diagonal.hole) return false;
    const s = east - squareX;
    const t = north - squareY;
    const heights = this.#heights;
    const at = squareX * (side + 1) + squareY;
    const sw = heights[at];
    const nw = heights[at + 1];
    const se = heights[at + side + 1];
    const ne = heights[at + side + 2];
    if (diagonal === Diagonal.southWestToNorthEast)
      point.z = s >= t ? sw + s * (se - sw) + t * (ne - se) : sw + s * (ne - nw) + t * (nw - sw);
    else point.z = s + t <= 1 ? sw + s * (se - sw) + t * (nw - sw) : ne - (1 - s) * (ne - nw) - (1 - t) * (ne - se);
    return true;
  }
}
