import { type Ground, planeOf, type RemoteFiles, type Terrain, type Vec3 } from '@portalspace/space';
import { fetchPart, type Layout, solidFile } from './layout.ts';
import { decodeRuns, RunFlag, VERTEX_WORDS } from './mesh-file.ts';

/** A face that points up by less than this is a wall. */
const WALL_NORMAL_Z = 0.001;
/** How many solids stay unpacked for those who ask about single points, beside those of the latest point. */
const UNPACKED_MAX = 16;

/** What a level collides with. Each file is fetched once, and kept as it came. */
export class Solids {
  readonly #layout: Layout;
  readonly #files: RemoteFiles;
  readonly #fetched = new Map<number, Promise<Uint8Array>>();

  constructor(layout: Layout, files: RemoteFiles) {
    this.#layout = layout;
    this.#files = files;
  }

  /** Those that reach into a square, its borders included. */
  within(x: number, y: number, meters: number): number[] {
    return this.#layout.solids.flatMap(({ least, greatest }, solid) =>
      least[0] <= x + meters && greatest[0] >= x && least[1] <= y + meters && greatest[1] >= y ? solid : [],
    );
  }

  fetch(solid: number): Promise<Uint8Array> {
    let file = this.#fetched.get(solid);
    if (!file) {
      this.#fetched.set(solid, (file = fetchPart(this.#files, solidFile(solid))));
      file.catch(() => this.#fetched.delete(solid));
    }
    return file;
  }

  /** Three corners each, from the solid's origin. */
  async trianglesOf(solid: number): Promise<Float32Array> {
    const runs = await decodeRuns(await this.fetch(solid), VERTEX_WORDS.solid);
    const sides = runs.flatMap((run) =>
      run.flags & RunFlag.haveBacks ? [run, { ...run, indices: run.indices.toReversed() }] : run,
    );
    const triangles = new Float32Array(3 * sides.reduce((sum, { indices }) => sum + indices.length, 0));
    const { unitsPerMeter } = this.#layout;
    let at = 0;
    for (const { vertices, indices } of sides)
      for (const index of indices)
        for (let axis = 0; axis < 3; axis++) triangles[at++] = vertices[3 * index + axis] / unitsPerMeter;
    return triangles;
  }
}

/** The highest face that looks up at a point of the triangles' own space. */
function topOf(triangles: Float32Array, x: number, y: number): { z: number; normal: Vec3 } | undefined {
  const isLeftOf = (from: number, to: number): boolean =>
    (triangles[to] - triangles[from]) * (y - triangles[from + 1]) >=
    (triangles[to + 1] - triangles[from + 1]) * (x - triangles[from]);
  let top: ReturnType<typeof topOf>;
  for (let at = 0; at < triangles.length; at += 9) {
    if (!isLeftOf(at, at + 3) || !isLeftOf(at + 3, at + 6) || !isLeftOf(at + 6, at)) continue;
    const { normal, d } = planeOf([at, at + 3, at + 6].map((i) => [...triangles.subarray(i, i + 3)] as Vec3));
    const z = -(d + normal[0] * x + normal[1] * y) / normal[2];
    if (normal[2] >= WALL_NORMAL_Z && !(top && top.z >= z)) top = { z, normal };
  }
  return top;
}

/** The highest floor at each point. */
export function createTopFloors(layout: Layout, solids: Solids): Required<Terrain> {
  const unpacked = new Map<number, Float32Array>();
  return {
    async load(x, y) {
      const needed = solids.within(x, y, 0);
      for (const solid of unpacked.keys())
        if (unpacked.size > UNPACKED_MAX && !needed.includes(solid)) unpacked.delete(solid);
      for (const solid of needed) if (!unpacked.has(solid)) unpacked.set(solid, await solids.trianglesOf(solid));
    },
    groundAt(x, y) {
      if (!Number.isFinite(x + y)) return { ok: false, code: 'invalid_position' };
      const under = solids.within(x, y, 0);
      let ground: Ground = { ok: false, code: under.length > 0 ? 'hole' : 'out_of_bounds' };
      for (const solid of under) {
        const [triangles, { origin }] = [unpacked.get(solid), layout.solids[solid]];
        if (!triangles) return { ok: false, code: 'not_loaded' };
        const top = topOf(triangles, x - origin[0], y - origin[1]);
        if (!top || (ground.ok && ground.z >= top.z + origin[2])) continue;
        const [east, north, up] = top.normal;
        ground = { ok: true, z: top.z + origin[2], normal: { x: east, y: north, z: up }, waterDepth: 0 };
      }
      return ground;
    },
  };
}
