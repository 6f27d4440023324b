import { type CellStruct, type GfxObj, recordTypeOf, type Setup, Sides } from '@portalspace/dat';
import {
  type CollisionGeometry,
  cross,
  distanceFromPlane,
  FLAT_METERS,
  magnitude,
  type ModelLibrary,
  type Pacer,
  planeOf,
  type Round,
  subtract,
  type Vec3,
} from '@portalspace/space';
import { loadEntityRig } from './meshes/rig.ts';
import { roomShapeOf } from './cells.ts';
import { hasPhysicsPolygons, loadModel, type ModelPart, restingPoint } from './model.ts';
import type { Records } from './records.ts';

type Triangle = [Vec3, Vec3, Vec3];

/** No model reaches this far from its origin, so a number beyond it is damage. */
const EXTENT_METERS_MAX = 10_000;
const AREA_MIN = 1e-8;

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

/** Its parts' physics polygons, else its cylinders, else its spheres. */
async function geometryOfModel(records: Records, id: number, pace: Pacer): Promise<CollisionGeometry | undefined> {
  const model = await loadModel(records, id);
  if (!model) return undefined;
  if (!hasPhysicsPolygons(model)) return { triangles: cornersOf([]), rounds: model.setup ? roundsOf(model.setup) : [] };
  let triangles: Triangle[] = [];
  for (const part of model.parts) triangles = triangles.concat(await trianglesOfPart(records, part, pace));
  return { triangles: cornersOf(triangles), rounds: [] };
}

async function geometryOfRoom(
  records: Records,
  environmentId: number,
  structure: number,
  pace: Pacer,
): Promise<CollisionGeometry | undefined> {
  const mesh = (await records.get('Environment', environmentId))?.cells.get(structure);
  if (!mesh) return undefined;
  const { triangles, damaged } = await triangulate(mesh, (vertex) => vertex, pace);
  if (damaged)
    records.report('Environment', environmentId, 'is damaged: it has a physics polygon that cannot be placed');
  return { triangles: cornersOf(triangles), rounds: [] };
}

/** A model that is missing has none, and is not reported. */
async function boundsOfModel(records: Records, id: number): Promise<[Vec3, Vec3] | undefined> {
  const found = await records.find(recordTypeOf('portal', id) === 'Setup' ? 'Setup' : 'GfxObj', id);
  const model = found.ok ? await loadModel(records, id) : undefined;
  const points = (model?.parts ?? [])
    .flatMap((part) => Array.from(part.gfxObj?.vertices.values() ?? [], ({ position }) => restingPoint(part, position)))
    .filter((point) => point.every(isSane));
  const extreme = (pick: (a: number, b: number) => number): Vec3 =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]);
  return points.length > 0 ? [extreme(Math.min), extreme(Math.max)] : undefined;
}

/** A model's key is the id of its GfxObj or Setup. A room's is made by `loadCell`. */
export function createDatModels(records: Records): ModelLibrary {
  return {
    loadCollision(model, pace) {
      const room = roomShapeOf(model);
      return room
        ? geometryOfRoom(records, room.environmentId, room.structure, pace)
        : geometryOfModel(records, model, pace);
    },
    loadBounds: (model) => boundsOfModel(records, model),
    loadRig: (address, commands) => loadEntityRig(records, address, commands),
  };
}
