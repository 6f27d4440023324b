import {
  type Building,
  type BuildingPortal,
  type CellPortal,
  EnvCellFlag,
  PortalFlag,
  type Stab,
  writeRecord,
} from '@portalspace/dat';
import {
  applyTransform,
  cellOf,
  combineRotations,
  FIRST_INDOOR_CELL,
  type Transform,
  type ChunkKey,
  type Plane,
  rotationOfHeading,
  type Vec3,
} from '@portalspace/space';
import type { Library } from '../library.ts';
import { cellTree } from '../mesh/bsp.ts';
import { combine, drawn, type Shape } from '@portalspace/kit/mesh/faces';
import { type AddedMesh, addMesh, modelOf } from '../mesh/models.ts';
import { packShape } from '../mesh/pack.ts';
import { edgeOf, FACINGS, quad } from '@portalspace/kit/mesh/panels';
import { OPENING } from '@portalspace/kit/paint/materials';
import { shapeOfRoom } from '@portalspace/kit/rooms/room-shape';
import type { Gap, Placed, Room } from '@portalspace/kit/rooms/room';
import { viewFrom } from '@portalspace/kit/rooms/visibility';

const NO_CELL = 0xffff;
const JOINED = PortalFlag.exactMatch | PortalFlag.ownerInFront;

/** A shell, with holes where its rooms open to the outdoors, and the rooms and things that go with it. */
export interface Structure {
  shell: Shape;
  rooms: Room[];
  /** What stands around it. */
  objects: Placed[];
}

/** One landblock's cells, as they are written. */
export interface CellWriter {
  library: Library;
  landblock: ChunkKey;
  records: Map<number, Uint8Array>;
}

export function stabOf(library: Library, frame: Transform, { prop, at, heading = 0 }: Placed): Stab {
  const rotation = combineRotations(frame.rotation, rotationOfHeading(heading));
  return { modelId: modelOf(library, prop), frame: { origin: applyTransform(frame, at), rotation } };
}

function boundsOf({ volume }: Room): Plane[] {
  return FACINGS.map((side) => {
    return { normal: [0, 0, 0].with(side.axis, -side.sign) as Vec3, d: side.sign * edgeOf(volume, side) };
  });
}

function portalsOf(room: Room, lowWordOf: (room: Room) => number, outlets: Gap[]): CellPortal[] {
  return room.gaps.map((gap, polygon) => {
    const { to, outline } = gap;
    if (!to)
      return { flags: JOINED | PortalFlag.outdoors, polygon, otherCell: NO_CELL, otherPortal: outlets.indexOf(gap) };
    return {
      flags: JOINED,
      polygon,
      otherCell: lowWordOf(to),
      otherPortal: to.gaps.findIndex((back) => back.outline === outline),
    };
  });
}

/** A structure whose shell and room shapes are in the portal dat, so that it can be built any number of times. */
export interface Kit extends Structure {
  shellMesh: AddedMesh;
  /** One for each room: a record is parsed in one go, and a whole dungeon's would stall a tick. */
  environmentIds: number[];
  /** Each room's Surface ids. */
  surfaces: number[][];
}

const outletsOf = (rooms: Room[]): Gap[] => rooms.flatMap(({ gaps }) => gaps.filter(({ to }) => !to));

export function addKit(library: Library, structure: Structure): Kit {
  const { shell, rooms } = structure;
  const shapes = rooms.map((room) => ({ ...packShape(library, shapeOfRoom(room)), cellBsp: cellTree(boundsOf(room)) }));
  const openings = outletsOf(rooms).map(({ side, outline }) => quad(OPENING, outline, side));
  return {
    ...structure,
    shellMesh: addMesh(library, combine([drawn(openings), shell])),
    environmentIds: shapes.map((shape) => library.add('Environment', (id) => ({ id, cells: new Map([[0, shape]]) }))),
    surfaces: shapes.map(({ surfaces }) => surfaces),
  };
}

/** Writes the cells of one building. Returns the building, and each room's cell id. */
export function addBuilding(
  { library, landblock, records }: CellWriter,
  kit: Kit,
  frame: Transform,
): { building: Building; cellIds: number[] } {
  const { rooms, shellMesh } = kit;
  const first = FIRST_INDOOR_CELL + records.size;
  const lowWordOf = (room: Room): number => first + rooms.indexOf(room);
  const lowWordsOf = (some: Iterable<Room>): number[] => Array.from(some, lowWordOf).toSorted((a, b) => a - b);
  const portals: BuildingPortal[] = [];

  const cellIds = rooms.map((room, index) => {
    const id = cellOf(landblock, lowWordOf(room));
    const view = viewFrom(room);
    const objects = room.objects.length > 0 ? room.objects.map((placed) => stabOf(library, frame, placed)) : undefined;
    const cell = writeRecord('EnvCell', {
      id,
      flags: (view.seesOutdoors ? EnvCellFlag.seenOutside : 0) | (objects ? EnvCellFlag.objects : 0),
      cellId: id,
      surfaces: kit.surfaces[index].map((surface) => surface & 0xffff),
      environment: kit.environmentIds[index] & 0xffff,
      structure: 0,
      frame,
      portals: portalsOf(room, lowWordOf, outletsOf(rooms)),
      visibleCells: lowWordsOf(view.rooms),
      objects,
    });
    records.set(id, cell);
    const visibleCells = lowWordsOf([room, ...view.rooms]);
    room.gaps.forEach(({ to }, otherPortal) => {
      if (!to) portals.push({ flags: JOINED, otherCell: lowWordOf(room), otherPortal, visibleCells });
    });
    return id;
  });
  return { building: { modelId: shellMesh.id, frame, numLeaves: shellMesh.physicsLeaves, portals }, cellIds };
}
