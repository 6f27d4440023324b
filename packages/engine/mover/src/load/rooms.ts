import { isIndoors, OUTDOORS, type Plane, type Room as ChunkRoom, times, type Vec3 } from '@portalspace/space';
import { type Box, boxAround } from '../box.ts';
import type { Solid } from './solid.ts';

/** A room's cell id as a signed integer, which V8 need not box, or `OUTDOORS` for every outdoor cell. */
export type Zone = number;

export const zoneOf = (cell: number): Zone => (isIndoors(cell) ? cell | 0 : OUTDOORS);

/** An opening, taken in one direction. */
export interface Doorway {
  from: Zone;
  to: Zone;
  corners: Vec3[];
  /** Faces `to`. */
  plane: Plane;
  box: Box;
}

/** What is in a room, or in one square of the outdoors. */
export interface Contents {
  /** Add to it with `addSolid`. */
  solids: Solid[];
  /** Each solid's box, as its least corner and then its greatest. Side by side, they are quick to search. */
  bounds: number[];
  doorways: Doorway[];
}

export interface Room extends Contents {
  zone: Zone;
  sealed: boolean;
  /** Its own polygons, which are among its `solids`. */
  walls: Solid | undefined;
  /** They bound a volume that may be larger than the room. */
  planes: Plane[];
  /** Around its polygons. */
  box: Box;
  visibleCells: number[];
}

/** What a body could touch from anywhere in one small cube of a room. It follows from the chunks alone. */
export interface Nook {
  zone: Zone;
  /** The cube's least corner, in cubes. */
  column: number;
  row: number;
  layer: number;
  doorways: Doorway[];
  rounded: Solid[];
  /** As `Obstacles` has them, unless there are too many. */
  triangles: number[] | undefined;
}

export function addSolid({ solids, bounds }: Contents, solid: Solid): void {
  const { minX, minY, minZ, maxX, maxY, maxZ } = solid.box;
  solids.push(solid);
  bounds.push(minX, minY, minZ, maxX, maxY, maxZ);
}

export function createRoom(cell: ChunkRoom, box: Box, walls: Solid | undefined): Room {
  const zone = zoneOf(cell.id);
  const doorways = cell.openings
    .filter(({ to, plane }) => to !== cell.id && Number.isFinite(plane.d))
    .map(({ to, corners, plane }) => ({ from: zone, to: zoneOf(to), corners, plane, box: boxAround(corners) }));
  const { planes, visibleCells } = cell;
  const room = { solids: [], bounds: [], doorways, walls, zone, sealed: !cell.seenOutside, planes, box, visibleCells };
  if (walls) addSolid(room, walls);
  return room;
}

export function reverseDoorway({ from, to, corners, plane, box }: Doorway): Doorway {
  return { from: to, to: from, corners, plane: { normal: times(plane.normal, -1), d: -plane.d }, box };
}
