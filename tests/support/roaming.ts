import { type Body, type CollisionSpace, stepBody } from '@portalspace/mover';
import { applyTransform, cross, dot, type Point, subtract, times, type Vec3 } from '@portalspace/space';
import { type Landblock, loadCellShape, loadModel, type Records, restingPoint } from '@portalspace/dats';

export const IDLE = { forward: 0, strafe: 0, heading: 0, run: false, jump: false };

function metersSpanned(...xs: number[]) {
  const west = Math.floor(Math.min(...xs));
  return Array.from({ length: Math.floor(Math.max(...xs)) - west + 1 }, (_, i) => west + i);
}

/** Every physics polygon of a landblock, straight from the records, as triangles in world metres, by metre east. */
export async function wallsOf(records: Records, { cells, buildings, objects }: Landblock) {
  const walls: Vec3[][] = [];
  const collect = (mesh: any, place: (vertex: Vec3) => Vec3) => {
    for (const { vertexIds } of mesh?.physicsPolygons?.values() ?? []) {
      const corners = vertexIds.map((key: number) => place(mesh.vertices.get(key).position));
      for (let i = 2; i < corners.length; i++) walls.push([corners[0], corners[i - 1], corners[i]]);
    }
  };
  for (const cell of cells) collect(await loadCellShape(records, cell), (vertex) => applyTransform(cell, vertex));
  for (const thing of [...buildings, ...objects, ...cells.flatMap((cell) => cell.objects)]) {
    for (const part of (await loadModel(records, thing.modelId))!.parts) {
      collect(part.gfxObj, (vertex) => applyTransform(thing, times(restingPoint(part, vertex), thing.scale)));
    }
  }
  const strips = new Map<number, { a: Vec3; b: Vec3; c: Vec3; normal: Vec3 }[]>();
  for (const [a, b, c] of walls) {
    const wall = { a, b, c, normal: cross(subtract(b, a), subtract(c, a)) };
    for (const x of metersSpanned(a[0], b[0], c[0])) strips.set(x, [...(strips.get(x) ?? []), wall]);
  }
  return strips;
}

/** Whether the line between two points, each raised by `height`, goes through a wall. */
export function passesWall(walls: Awaited<ReturnType<typeof wallsOf>>, from: Point, to: Point, height: number) {
  const start: Vec3 = [from.x, from.y, from.z + height];
  const end: Vec3 = [to.x, to.y, to.z + height];
  return metersSpanned(from.x, to.x).some((x) =>
    walls.get(x)?.some(({ a, b, c, normal }) => {
      if ((dot(start, normal) - dot(a, normal)) * (dot(end, normal) - dot(a, normal)) >= 0) return false;
      const turn = (p: Vec3, q: Vec3) => dot(subtract(end, start), cross(subtract(p, start), subtract(q, start)));
      const turns = [turn(a, b), turn(b, c), turn(c, a)];
      return turns.every((value) => value > 0) || turns.every((value) => value < 0);
    }),
  );
}

export function canLeave(body: Body, space: CollisionSpace) {
  return [0, 45, 90, 135, 180, 225, 270, 315].some((heading) => {
    const copy = { ...body, speed: 1 };
    for (let tick = 0; tick < 20; tick++) stepBody(copy, { ...IDLE, forward: 1, heading, jump: tick === 10 }, space);
    return Math.hypot(copy.x - body.x, copy.y - body.y) > 0.5;
  });
}
