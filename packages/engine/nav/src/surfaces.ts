import {
  type Area,
  boxAround,
  type Hollow,
  type Mesh,
  overlaps,
  type Square,
  WALKABLE_NORMAL_Z,
} from '@portalspace/mover';
import { add, cross, distanceFromPlane, lerp, magnitude, subtract, type Vec3 } from '@portalspace/space';
import { Footing, SAMPLES, SQUARE_METERS } from './tiles.ts';

/** A flat, convex polygon in world metres. */
export interface Surface {
  corners: Vec3[];
  footing: number;
}

const SAMPLE_METERS = SQUARE_METERS / (SAMPLES - 1);
/** Neighbouring samples further apart in height than a body can step are a cliff. */
const CLIFF_METERS = 0.6;
const FLAT_METERS = 0.02;
/** A surface is in a room if the air this far above it is. So a lawn that is level with a cellar's ceiling is not. */
const HEADROOM_METERS = 0.05;
const ROUND_SIDES = 12;

/** Few, large quads where the terrain is flat, and none where it cannot be walked. */
function* terrainOf(heights: Float32Array, square: Square, x: number, y: number, size: number): Generator<Surface> {
  const at = (east: number, north: number): number => heights[(y + north) * SAMPLES + x + east];
  const [sw, se, ne, nw] = [at(0, 0), at(size, 0), at(size, size), at(0, size)];
  let isFlat = true;
  for (let north = 0; isFlat && size > 1 && north <= size; north++) {
    for (let east = 0; isFlat && east <= size; east++) {
      isFlat = Math.abs(sw + ((se - sw) * east + (nw - sw) * north) / size - at(east, north)) < FLAT_METERS;
    }
  }
  if (!isFlat) {
    const half = size / 2;
    for (const east of [0, half])
      for (const north of [0, half]) yield* terrainOf(heights, square, x + east, y + north, half);
    return;
  }
  if (![sw - se, se - ne, ne - nw, nw - sw].every((rise) => Math.abs(rise) <= CLIFF_METERS * size)) return;
  const corner = (east: number, north: number): Vec3 => [
    square.x + (x + east) * SAMPLE_METERS,
    square.y + (y + north) * SAMPLE_METERS,
    at(east, north),
  ];
  yield { corners: [corner(0, 0), corner(size, 0), corner(size, size), corner(0, size)], footing: Footing.terrain };
}

function place({ matrix: m }: Mesh, x: number, y: number, z: number): Vec3 {
  return [
    m[0] * x + m[3] * y + m[6] * z + m[9],
    m[1] * x + m[4] * y + m[7] * z + m[10],
    m[2] * x + m[5] * y + m[8] * z + m[11],
  ];
}

/** Cylinders and spheres become upright prisms. As for the mover, a shape that has any has nothing else. */
function* prismsOf(solid: Mesh): Generator<Surface> {
  for (const { base, height, radius, rounding } of solid.rounds) {
    const reach = (radius + rounding) * solid.scale;
    const ringAt = (z: number): Vec3[] =>
      Array.from({ length: ROUND_SIDES }, (_, side) => {
        const radians = (2 * Math.PI * side) / ROUND_SIDES;
        return add(place(solid, ...base), [reach * Math.cos(radians), reach * Math.sin(radians), z * solid.scale]);
      });
    const [bottom, top] = [ringAt(-rounding), ringAt(height + rounding)];
    yield { corners: top, footing: Footing.solid };
    yield { corners: bottom, footing: Footing.none };
    for (let side = 0, last = ROUND_SIDES - 1; side < ROUND_SIDES; last = side++) {
      yield { corners: [bottom[last], bottom[side], top[side], top[last]], footing: Footing.none };
    }
  }
}

function* facesOf(solid: Mesh): Generator<Surface> {
  yield* prismsOf(solid);
  const { triangles } = solid;
  for (let at = 0; at < triangles.length; at += 9) {
    const corners = [at, at + 3, at + 6].map((i): Vec3 => [triangles[i], triangles[i + 1], triangles[i + 2]]);
    const normal = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
    yield { corners, footing: normal[2] >= WALKABLE_NORMAL_Z * magnitude(normal) ? Footing.solid : Footing.none };
  }
}

/** The part of a convex polygon where `depths`, one for each corner, are positive. */
function clip(corners: Vec3[], depths: number[]): Vec3[] {
  return corners.flatMap((corner, index) => {
    const next = (index + 1) % corners.length;
    const kept = depths[index] > 0 ? [corner] : [];
    if (depths[index] > 0 === depths[next] > 0) return kept;
    const t = depths[index] / (depths[index] - depths[next]);
    return [...kept, corner.map((value, axis) => lerp(value, corners[next][axis], t)) as Vec3];
  });
}

function partsOutside(corners: Vec3[], { planes }: Hollow): Vec3[][] {
  const parts: Vec3[][] = [];
  let inside = corners;
  for (const plane of planes) {
    const depths = inside.map(([x, y, z]) => distanceFromPlane(plane, x, y, z + HEADROOM_METERS));
    if (depths.every((depth) => depth > 0)) continue;
    parts.push(
      clip(
        inside,
        depths.map((depth) => -depth),
      ),
    );
    inside = clip(inside, depths);
    if (inside.length === 0) return [corners];
  }
  return parts.filter((part) => part.length > 2);
}

/** Indoors, neither the terrain nor anything else of the outdoors is a floor, a wall or a ceiling. */
function cutOut({ corners, footing }: Surface, hollows: Hollow[]): Surface[] {
  const box = boxAround(corners);
  box.maxZ += HEADROOM_METERS;
  let parts = [corners];
  for (const hollow of hollows)
    if (overlaps(box, hollow.box)) parts = parts.flatMap((part) => partsOutside(part, hollow));
  return parts.map((part) => ({ corners: part, footing }));
}

/** All that holds a walker up or stands in its way. */
export function surfacesOf({ heights, solids, outdoors, hollows }: Area, square: Square): Surface[] {
  const terrain = heights.length > 0 ? [...terrainOf(heights, square, 0, 0, SAMPLES - 1)] : [];
  const outside = [...terrain, ...outdoors.flatMap((solid) => [...facesOf(solid)])];
  return [...outside.flatMap((surface) => cutOut(surface, hollows)), ...solids.flatMap((solid) => [...facesOf(solid)])];
}
