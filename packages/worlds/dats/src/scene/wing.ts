import {
  add,
  applyTransform,
  combineRotations,
  type Transform,
  magnitude,
  type Placement,
  roomContains,
  subtract,
  type Vec3,
} from '@portalspace/space';
import {
  createMeshBuilder,
  type Interior,
  type Lamp,
  lamplightAt,
  type Mesh,
  type MeshedRoom,
  type Section,
  turnsToCamera,
  type Wing,
  wingOf,
} from '@portalspace/space/scene';
import { type Cell, loadCellShape } from '../cells.ts';
import { loadPartLevels } from '../meshes/detail.ts';
import type { MeshSource } from '../meshes/materials.ts';
import { addShape, type PaintedShape, paintShape } from '../meshes/shapes.ts';
import { loadModel, restingPoint } from '../model.ts';
import type { Records } from '../records.ts';
import { loadLamps } from './lamps.ts';

/** A painted shape standing in the world. */
interface Piece {
  painted: PaintedShape;
  frame: Transform;
  scale: Vec3;
}

/** Its parts at full detail, or nothing if it moves or has effects. */
async function loadStillObject(source: MeshSource, placement: Placement): Promise<Piece[] | undefined> {
  const model = await loadModel(source.records, placement.modelId);
  if (model?.setup?.defaultAnimation || model?.setup?.defaultScript) return undefined;
  const parts = model?.parts ?? [];
  const levels = await Promise.all(parts.map(async ({ gfxObj }) => (await loadPartLevels(source.records, gfxObj))[0]));
  if (levels.some(({ mode }) => turnsToCamera(mode))) return undefined;
  const pieces = levels.map(async ({ gfxObj }, i): Promise<Piece[]> => {
    if (!gfxObj) return [];
    const { frame, scale } = parts[i];
    const origin = applyTransform(placement, frame.origin);
    const rotation = combineRotations(placement.rotation, frame.rotation);
    return [
      { painted: await paintShape(source, gfxObj, gfxObj.surfaces, 'model'), frame: { origin, rotation }, scale },
    ];
  });
  return (await Promise.all(pieces)).flat();
}

async function loadWalls(source: MeshSource, cell: Cell): Promise<Piece[]> {
  const shape = await loadCellShape(source.records, cell);
  if (!shape?.drawingBsp) return [];
  return [{ painted: await paintShape(source, shape, cell.surfaces, 'room'), frame: cell, scale: [1, 1, 1] }];
}

/** How far furniture must stick out of its room to count. */
const OVERHANG_METERS = 0.05;

function overhangsOf(cell: Cell, furniture: Piece[], interior: Interior): number[] {
  const outside = furniture
    .flatMap(({ painted, ...part }) =>
      Array.from(painted.shape.vertices.values(), (it) => restingPoint(part, it.position)),
    )
    .filter((point) => !roomContains(cell, ...point, OVERHANG_METERS));
  const nextDoor = cell.openings.flatMap(({ to }) => interior.get(to) ?? []);
  return nextDoor.filter((room) => outside.some((point) => roomContains(room, ...point))).map(({ id }) => id);
}

/** A room is lit by its own lamps and by those of the rooms that it can see. */
async function loadLampsFor(records: Records, cells: Cell[], all: Cell[]): Promise<Map<number, Lamp[]>> {
  const near = new Set(cells.flatMap(({ id, visibleCells }) => [id, ...visibleCells]));
  const lit = all.filter(({ id }) => near.has(id));
  return new Map(
    await Promise.all(lit.map(async ({ id, objects }) => [id, await loadLamps(records, objects)] as const)),
  );
}

/** `all` are the landblock's cells, and `interior` describes them. */
export async function meshWing(source: MeshSource, wing: number, all: Cell[], interior: Interior): Promise<Wing> {
  const cells = all.filter(({ id }) => wingOf(id) === wing);
  const [lampsByCell, walls, objects] = await Promise.all([
    loadLampsFor(source.records, cells, all),
    Promise.all(cells.map((cell) => loadWalls(source, cell))),
    Promise.all(cells.map((cell) => Promise.all(cell.objects.map((object) => loadStillObject(source, object))))),
  ]);
  const lamps = cells.map(({ id, visibleCells, origin }) => {
    const { center = origin, radius = 0 } = interior.get(id) ?? {};
    return [...new Set([id, ...visibleCells])]
      .flatMap((other) => lampsByCell.get(other) ?? [])
      .filter(({ position, reachMeters }) => magnitude(subtract(position, center)) < reachMeters + radius);
  });
  const origin = cells[0]?.origin ?? [0, 0, 0];

  function bake(piecesByRoom: Piece[][]): { mesh: Mesh; sections: Section[] } {
    const builder = createMeshBuilder();
    piecesByRoom.forEach((pieces, room) => {
      const lightAt = (position: Vec3, normal: Vec3): Vec3 => lamplightAt(lamps[room], add(position, origin), normal);
      for (const { painted, frame, scale } of pieces) {
        const relative = { origin: subtract(frame.origin, origin), rotation: frame.rotation };
        addShape(builder, painted, { frame: relative, scale, joint: 0, lightAt });
      }
      builder.endSection();
    });
    return builder.finish();
  }

  const bakedWalls = bake(walls);
  const furniture = objects.map((room) => room.flatMap((pieces) => pieces ?? []));
  const bakedFurniture = bake(furniture);
  const rooms = cells.map((cell, i): [number, MeshedRoom] => {
    const movers = cell.objects.filter((_, index) => !objects[i][index]);
    const sections = { walls: bakedWalls.sections[i], furniture: bakedFurniture.sections[i] };
    return [cell.id, { ...sections, movers, overhangs: overhangsOf(cell, furniture[i], interior), lamps: lamps[i] }];
  });
  return { origin, walls: bakedWalls.mesh, furniture: bakedFurniture.mesh, rooms: new Map(rooms) };
}
