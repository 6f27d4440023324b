// Each function gives its caller one reference to the shape, to `Release` once a body holds its own.
import type { Shape } from '@portalspace/mover';
import { NO_ROTATION, type Quat, type Round, subtract, type Vec3 } from '@portalspace/space';
import type Jolt from 'jolt-physics/wasm';
import { LRUCache } from 'lru-cache';
import type { BodyShape, BodySpec } from '../body.ts';
import { hasRoomFor, jolt } from './load.ts';
import { copyOf, rotation, vector } from './values.ts';

/** Jolt's capsules and cylinders stand along y. */
const UPRIGHT: Quat = { w: Math.SQRT1_2, x: Math.SQRT1_2, y: 0, z: 0 };
const BEVEL_METERS = 0.02;
/** While a mesh is built. It keeps about a tenth. */
const BYTES_PER_TRIANGLE = 300;

/** The heap has no room for a mesh just now. */
export class HeapFull extends Error {}

/** Nothing, if it has no volume or no area. */
function build(settings: Jolt.ShapeSettings): Jolt.Shape | undefined {
  const result = settings.Create();
  const shape = result.IsValid() ? result.Get() : undefined;
  shape?.AddRef();
  result.Clear();
  jolt.destroy(settings);
  return shape;
}

function moved(inner: Jolt.ShapeSettings, centre: Vec3, turn: Quat = NO_ROTATION): Jolt.ShapeSettings {
  return new jolt.RotatedTranslatedShapeSettings(vector(...centre), rotation(turn), inner);
}

function boxSettings(centre: Vec3, half: Vec3): Jolt.ShapeSettings {
  return moved(new jolt.BoxShapeSettings(vector(...half), Math.min(BEVEL_METERS, Math.min(...half) / 2)), centre);
}

function settingsOf(shape: BodyShape): Jolt.ShapeSettings {
  const { type, centre, half, points = [] } = shape;
  if (type === 'box') return boxSettings(centre, half);
  if (type === 'hull') {
    const hull = new jolt.ConvexHullShapeSettings();
    hull.mMaxConvexRadius = BEVEL_METERS;
    for (const corner of points) hull.mPoints.push_back(vector(...corner));
    return hull;
  }
  const [radius, , halfHeight] = half;
  return halfHeight > radius
    ? moved(new jolt.CapsuleShapeSettings(halfHeight - radius, radius), centre, UPRIGHT)
    : moved(new jolt.SphereShapeSettings(radius), centre);
}

export function shapeOfBody({ shape, centreOfMass }: BodySpec): Jolt.Shape {
  const plain = build(settingsOf(shape)) ?? build(boxSettings(shape.centre, shape.half))!;
  if (!centreOfMass) return plain;
  const offset = subtract(centreOfMass, copyOf(plain.GetCenterOfMass()));
  const weighted = new jolt.OffsetCenterOfMassShape(plain, vector(...offset));
  weighted.AddRef();
  plain.Release();
  return weighted;
}

/** `corners` has three points for each triangle. */
export function shapeOfMesh(corners: ArrayLike<number>): Jolt.Shape | undefined {
  const count = corners.length / 9;
  if (count === 0) return undefined;
  if (!hasRoomFor(count * BYTES_PER_TRIANGLE)) throw new HeapFull();
  const list = new jolt.TriangleList();
  list.resize(count + 1);
  const first = jolt.getPointer(list.at(0)) >> 2;
  const stride = (jolt.getPointer(list.at(1)) >> 2) - first;
  list.resize(count);
  const heap = jolt.HEAPF32;
  heap.fill(0, first, first + count * stride);
  for (let i = 0; i < count; i++) for (let k = 0; k < 9; k++) heap[first + i * stride + k] = corners[9 * i + k];
  const settings = new jolt.MeshShapeSettings(list);
  jolt.destroy(list);
  settings.mBuildQuality = jolt.MeshShapeSettings_EBuildQuality_FavorBuildSpeed;
  return build(settings);
}

function roundSettings({ base: [x, y, z], height, radius, rounding }: Round): Jolt.ShapeSettings {
  const inner =
    height > 0 || radius > 0
      ? new jolt.CylinderShapeSettings(height / 2 + rounding, radius + rounding, rounding)
      : new jolt.SphereShapeSettings(rounding);
  return moved(inner, [x, y, z + height / 2], UPRIGHT);
}

function buildSolid({ triangles, rounds }: Shape): Jolt.Shape | undefined {
  const parts = [shapeOfMesh(triangles), ...rounds.map((round) => build(roundSettings(round)))].filter(
    (part) => part !== undefined,
  );
  if (parts.length <= 1) return parts[0];
  const compound = new jolt.StaticCompoundShapeSettings();
  for (const part of parts) {
    compound.AddShapeShape(vector(0, 0, 0), rotation(NO_ROTATION), part, 0);
    part.Release();
  }
  return build(compound);
}

/** Twelve triangles on the corners of their box, as `solid: { box }` has. Unlike a mesh, a box pushes out what is inside it. */
function isBox({ triangles, rounds, box }: Shape): boolean {
  const ends = [box.minX, box.minY, box.minZ, box.maxX, box.maxY, box.maxZ];
  const isCorner = (value: number, at: number): boolean => value === ends[at % 3] || value === ends[3 + (at % 3)];
  const hasVolume = box.maxX > box.minX && box.maxY > box.minY && box.maxZ > box.minZ;
  return triangles.length === 12 * 9 && rounds.length === 0 && hasVolume && triangles.every(isCorner);
}

/** Worlds of one map share its meshes. A mesh that is dropped from here lasts until no body has it. */
const meshes = new LRUCache<Shape, { shape: Jolt.Shape | undefined }>({
  maxSize: 1_000_000,
  sizeCalculation: (_, { triangles }) => Math.min(500_000, 100 + triangles.length / 9),
  dispose: ({ shape }) => shape?.Release(),
});

/** What the mover collides with, for Jolt. */
export function shapeOfSolid(shape: Shape, scale: number): Jolt.Shape | undefined {
  if (isBox(shape)) {
    const { minX, minY, minZ, maxX, maxY, maxZ } = shape.box;
    const k = scale / 2;
    const centre: Vec3 = [(minX + maxX) * k, (minY + maxY) * k, (minZ + maxZ) * k];
    return build(boxSettings(centre, [(maxX - minX) * k, (maxY - minY) * k, (maxZ - minZ) * k]));
  }
  if (!meshes.has(shape)) meshes.set(shape, { shape: buildSolid(shape) });
  const plain = meshes.get(shape)!.shape;
  const scaled = plain && scale !== 1 ? new jolt.ScaledShape(plain, vector(scale, scale, scale)) : plain;
  scaled?.AddRef();
  return scaled;
}
