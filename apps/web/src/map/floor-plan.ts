import { type CollisionSpace, type Solid, WALKABLE_NORMAL_Z } from '@portalspace/mover';
import { chunkOf, planeOf, type Position, type Vec3 } from '@portalspace/space';
import { type Lens, toPixels } from './lens.ts';
import type { Pen } from './pen.ts';

/** Rooms further above or below are another storey. */
const STOREY_METERS = 2.5;

const floors = new WeakMap<Solid, Path2D>();

/** In metres from the room's origin. */
function floorOf(walls: Solid): Path2D {
  const { matrix, shape } = walls;
  const path = new Path2D();
  for (let at = 0; at < shape.triangles.length; at += 9) {
    const corners = [at, at + 3, at + 6].map((first) => {
      const [x, y, z] = shape.triangles.subarray(first, first + 3);
      return [0, 1, 2].map((axis) => matrix[axis] * x + matrix[3 + axis] * y + matrix[6 + axis] * z) as Vec3;
    });
    if (!(planeOf(corners).normal[2] >= WALKABLE_NORMAL_Z)) continue;
    corners.forEach(([x, y], index) => (index === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
    path.closePath();
  }
  floors.set(walls, path);
  return path;
}

/** The floors of the dungeon that holds `here`: its own storey bright, and the others faint. */
export function drawFloorPlan(pen: Pen, lens: Lens, space: CollisionSpace, here: Position): void {
  const reach = lens.metersPerPixel * Math.max(lens.width, lens.height);
  const near = [...(space.chunks.get(chunkOf(here))?.rooms.values() ?? [])].filter(
    ({ sealed, box }) =>
      sealed && Math.max(box.minX - lens.x, lens.x - box.maxX, box.minY - lens.y, lens.y - box.maxY) < reach / 2,
  );
  const storey = near.filter(({ box }) => box.minZ < here.z + STOREY_METERS && box.maxZ > here.z + 0.5);
  pen.fillStyle = '#241c38';
  pen.fillRect(0, 0, lens.width, lens.height);
  for (const [rooms, color, lineWidth] of [
    [near, '#362c4d', 1],
    [storey, '#8a6a45', 4],
    [storey, '#e8d5ab', 1],
  ] as const) {
    const all = new Path2D();
    for (const { walls } of rooms) {
      if (!walls) continue;
      const { x, y } = toPixels(lens, { x: walls.matrix[9], y: walls.matrix[10] });
      const scale = 1 / lens.metersPerPixel;
      all.addPath(floors.get(walls) ?? floorOf(walls), { a: scale, d: -scale, e: x, f: y });
    }
    Object.assign(pen, { fillStyle: color, strokeStyle: color, lineWidth });
    pen.stroke(all);
    pen.fill(all);
  }
}
