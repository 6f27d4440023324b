// A back end of one pixel. It knows only what a renderer is given, and follows one ray through the frame's passes.
import { add, cross, dot, magnitude, subtract, times, type Vec3 } from '@portalspace/space';
import { MaterialFlag, TERRAIN_VERTEX_BYTES, VERTEX_BYTES, VERTEX_LAYOUT } from '@portalspace/space/scene';

/** How many times `ray` it is to a triangle, or nothing if it misses. */
function depthOf(ray: Vec3, [a, b, c]: Vec3[], frontOnly: boolean) {
  const normal = cross(subtract(b, a), subtract(c, a));
  const facing = dot(normal, ray);
  if (facing === 0 || (frontOnly && facing > 0)) return undefined;
  const isInside = [cross(a, b), cross(b, c), cross(c, a)].every((side) => dot(side, ray) * facing >= 0);
  const depth = dot(normal, a) / facing;
  return isInside && depth > 0 ? depth : undefined;
}

function* trianglesOf({ vertices, indices }, stride, { first, count }, place) {
  const view = new DataView(vertices.buffer);
  const cornerAt = (i) => {
    const at = indices[i] * stride;
    return place(
      [0, 4, 8].map((offset) => view.getFloat32(at + offset, true)),
      at,
    );
  };
  for (let i = first; i < first + count; i += 3) {
    const corners = [i, i + 1, i + 2].map(cornerAt);
    if (corners[0]) yield corners;
  }
}

function* solidTrianglesOf({ instances }, { mesh, solid, firstTexel, texelsEach, instances: count }) {
  for (let instance = 0; instance < count; instance++) {
    const own = instances.subarray(4 * (firstTexel + instance * texelsEach));
    yield* trianglesOf(mesh, VERTEX_BYTES, solid, (point, at) => {
      const [, , flags, joint] = mesh.vertices.subarray(at + VERTEX_LAYOUT.surface.offset);
      if (flags & MaterialFlag.shutter && own[7] !== 1) return undefined;
      const matrix = own.subarray(8 + 12 * joint);
      return [0, 4, 8].map((row) => dot(matrix.subarray(row, row + 3), point) + matrix[row + 3]);
    });
  }
}

/** What solid thing shows at `u`, `v`, from 0 to 1 from the top left, and how far away it is. */
export function drawPixel(frame, u, v) {
  const { right, up, forward } = frame.camera;
  const [x, y] = [2 * u - 1, 1 - 2 * v];
  const ray = add(forward, add(times(right, x / dot(right, right)), times(up, y / dot(up, up))));
  let [shown, depth, stencil]: any[] = [];

  for (const pass of frame.passes) {
    const { value = 0, test = 0, write = 0, bounds } = pass.mask ?? {};
    const isInBounds = !bounds || (x >= bounds.left && x <= bounds.right && y >= bounds.bottom && y <= bounds.top);
    const admits = () => isInBounds && (stencil & test) === (value & test);
    const mark = () => (stencil = (stencil & ~write) | (value & write));
    const drawSolid = (hit, triangles) => {
      for (const corners of triangles) {
        const at = depthOf(ray, corners, true);
        if (!(at < depth) || !admits()) continue;
        [shown, depth] = [{ hit, distance: at * magnitude(ray) }, at];
        mark();
      }
    };

    if (pass.kind === 'clear') {
      depth = Infinity;
      if (pass.buffers === 'all') [shown, stencil] = [undefined, 0];
    } else if (!admits()) continue;
    else if (pass.kind === 'sky' && depth === Infinity) shown = { hit: 'sky' };
    else if (pass.kind === 'models' && pass.surfaces === 'solid') {
      for (const batch of pass.batches) drawSolid(pass.baked ? 'cell' : 'shell', solidTrianglesOf(frame, batch));
    } else if (pass.kind === 'terrain') {
      for (const { mesh, matrix } of pass.chunks) {
        const [all, place] = [{ first: 0, count: mesh.indices.length }, (point) => add(point, matrix.slice(12))];
        drawSolid('terrain', trianglesOf(mesh, TERRAIN_VERTEX_BYTES, all, place));
      }
    } else if (pass.kind === 'portals') {
      for (let first = pass.first; first < pass.first + pass.count; first += 3) {
        const corners = [0, 1, 2].map((i) => frame.portalVertices.subarray(4 * (first + i), 4 * (first + i + 1)));
        const at = depthOf(ray, corners, false) + corners[0][3];
        if (Number.isNaN(at) || !admits() || (pass.depth !== 'replace' && at >= depth)) continue;
        if (pass.depth !== 'test') depth = at;
        mark();
      }
    }
  }
  return shown;
}
