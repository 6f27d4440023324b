import { type CellStruct, type GfxObj, recordTypeOf, type Setup, Sides } from '@portalspace/dat';
import {
  type Cell,
  hasPhysicsPolygons,
  loadCellShape,
  loadModel,
  type Model,
  type ModelPart,
  type Records,
  restingPoint,
} from '@portalspace/dats';
import {
  createPacer,
  cross,
  distanceFromPlane,
  magnitude,
  type Pacer,
  type Pause,
  planeOf,
  subtract,
  type Vec3,
} from '@portalspace/space';
import { type Box, boxAround } from '../box.ts';
import { buildShape, FLAT_METERS, type Round, type Shape } from './shape.ts';

type Triangle = [Vec3, Vec3, Vec3];

/** No model reaches this far from its origin, so a number beyond it is damage. */
const EXTENT_METERS_MAX = 10_000;
const AREA_MIN = 1e-8;
/** About what a `Round` takes, and so does the rest of a shape beside its arrays. */
const OBJECT_BYTES = 200;

const bytesOf = (shape: Shape | undefined): number =>
  shape ? shape.triangles.byteLength + shape.tree.byteLength + OBJECT_BYTES * (shape.rounds.length + 1) : 0;
const isSane = (value: number): boolean => Math.abs(value) < EXTENT_METERS_MAX;
const reversed = ([a, b, c]: Triangle): Triangle => [a, c, b];
const hasArea = ([a, b, c]: Triangle): boolean => magnitude(cross(subtract(b, a), subtract(c, a))) > AREA_MIN;

/** A sheet, such as a fence, has no inside, so it blocks from both sides. */
const bothSides = (sheet: Triangle[]): Triangle[] => sheet.concat(sheet.map(reversed));

function cornersOf(triangles: Triangle[]): Float32Array {
  const corners = new Float32Array(9 * triangles.length);
  triangles.forEach((triangle, index) => triangle.forEach((corner, i) => corners.set(corner, 9 * index + 3 * i)));
  return corners;
}

interface Faces {
  triangles: Triangle[];
  /** Whether a polygon was left out for a vertex that is missing or impossible. */
  damaged: boolean;
}

async function triangulate(mesh: GfxObj | CellStruct, place: (vertex: Vec3) => Vec3, pace: Pacer): Promise<Faces> {
  const faces: Faces = { triangles: [], damaged: false };
  for (const { vertexIds, sides } of mesh.physicsPolygons?.values() ?? []) {
    const corners = vertexIds.map((id) => place(mesh.vertices.get(id)?.position ?? [NaN, NaN, NaN]));
    if (!corners.every((corner) => corner.every(isSane))) faces.damaged = true;
    else {
      for (let i = 2; i < corners.length; i++) {
        const triangle: Triangle = [corners[0], corners[i - 1], corners[i]];
        if (!hasArea(triangle)) continue;
        faces.triangles.push(triangle);
        if (sides !== Sides.front) faces.triangles.push(reversed(triangle));
      }
    }
    await pace(corners.length / 2);
  }
  return faces;
}

function isFlat(triangles: Triangle[]): boolean {
  const plane = triangles.length > 0 && planeOf(triangles[0]);
  return (
    plane && triangles.every((face) => face.every((at) => Math.abs(distanceFromPlane(plane, ...at)) < FLAT_METERS))
  );
}

async function trianglesOfPart(records: Records, part: ModelPart, pace: Pacer): Promise<Triangle[]> {
  if (!part.gfxObj) return [];
  const { triangles, damaged } = await triangulate(part.gfxObj, (vertex) => restingPoint(part, vertex), pace);
  if (damaged) records.report('GfxObj', part.gfxObj.id, 'is damaged: it has a physics polygon that cannot be placed');
  if (isFlat(triangles)) return bothSides(triangles);
  const mirrored = part.scale[0] * part.scale[1] * part.scale[2] < 0;
  return mirrored ? triangles.map(reversed) : triangles;
}

function roundsOf({ cylinders, spheres }: Setup): Round[] {
  const rounds =
    cylinders.length > 0
      ? cylinders.map(({ base, height, radius }) => ({ base, height, radius, rounding: 0 }))
      : spheres.map(({ center, radius }) => ({ base: center, height: 0, radius: 0, rounding: radius }));
  return rounds.filter(
    ({ base, height, radius, rounding }) =>
      [...base, height, radius, rounding].every(isSane) && height >= 0 && radius + rounding > 0,
  );
}

async function buildModelShape(records: Records, model: Model, pace: Pacer): Promise<Shape> {
  if (!hasPhysicsPolygons(model)) return buildShape(cornersOf([]), model.setup ? roundsOf(model.setup) : [], pace);
  let triangles: Triangle[] = [];
  for (const part of model.parts) triangles = triangles.concat(await trianglesOfPart(records, part, pace));
  return buildShape(cornersOf(triangles), [], pace);
}

export function shapeOfModel(records: Records, modelId: number, pace: Pacer): Promise<Shape | undefined> {
  async function make(): Promise<Shape | undefined> {
    const model = await loadModel(records, modelId);
    const shape = model && (await buildModelShape(records, model, pace));
    return shape && shape.triangles.length + shape.rounds.length > 0 ? shape : undefined;
  }
  return records.digest(`shape ${modelId}`, make, bytesOf);
}

export function shapeOfRoom(records: Records, cell: Cell, pace: Pacer): Promise<Shape | undefined> {
  async function make(): Promise<Shape | undefined> {
    const mesh = await loadCellShape(records, cell);
    if (!mesh) return undefined;
    const { triangles, damaged } = await triangulate(mesh, (vertex) => vertex, pace);
    if (damaged)
      records.report('Environment', cell.environmentId, 'is damaged: it has a physics polygon that cannot be placed');
    return buildShape(cornersOf(triangles), [], pace);
  }
  return records.digest(`shape ${cell.environmentId} ${cell.structure}`, make, bytesOf);
}

/**
 * What a model collides with, for `setCollider`: its parts' physics polygons, else its cylinders, else its spheres.
 * With none of them it is not solid, and has no shape.
 */
export function loadShape(records: Records, modelId: number, pause?: Pause): Promise<Shape | undefined> {
  return shapeOfModel(records, modelId, createPacer(pause));
}

/** The box around a model as it is drawn at rest. One that is missing has none, and is not reported. */
export function loadBounds(records: Records, modelId: number): Promise<Box | undefined> {
  async function make(): Promise<Box | undefined> {
    const found = await records.find(recordTypeOf('portal', modelId) === 'Setup' ? 'Setup' : 'GfxObj', modelId);
    const model = found.ok ? await loadModel(records, modelId) : undefined;
    const points = (model?.parts ?? []).flatMap((part) =>
      Array.from(part.gfxObj?.vertices.values() ?? [], ({ position }) => restingPoint(part, position)),
    );
    const box = boxAround(points.filter((point) => point.every(isSane)));
    return box.minX <= box.maxX ? box : undefined;
  }
  return records.digest(`bounds ${modelId}`, make, () => OBJECT_BYTES);
}
