import type { Opening, Placement } from '../chunk.ts';
import { OUTDOORS } from '../coordinates.ts';
import type { Plane, Vec3 } from '../math/shapes.ts';
import type { Lamp } from './lamps.ts';
import type { Mesh, Section } from './mesh.ts';
import { sphereAround } from './model.ts';

export interface RoomOpening extends Opening {
  center: Vec3;
  radius: number;
}

/** What deciding visibility needs to know of a cell, in world metres. */
export interface SceneRoom {
  id: number;
  seenOutside: boolean;
  /** No chain of openings leads from it to the outdoors. */
  sealed: boolean;
  planes: Plane[];
  openings: RoomOpening[];
  visibleCells: number[];
  center: Vec3;
  radius: number;
}

/** A chunk's rooms, by cell id. */
export type Interior = Map<number, SceneRoom>;

/** Rooms are meshed, sent and dropped this many at a time, so that a large dungeon is never loaded whole. */
export const CELLS_PER_WING = 32;

/** A wing is a run of cells, named by the id that its first would have. */
export const wingOf = (cell: number): number => cell - (cell % CELLS_PER_WING);

export interface MeshedRoom {
  walls: Section;
  furniture: Section;
  /** Objects that move, and so cannot be part of the furniture mesh. */
  movers: Placement[];
  /** The rooms next door that its furniture reaches into. */
  overhangs: number[];
  /** Those that reach it. */
  lamps: Lamp[];
}

/** Up to 32 rooms with their lamplight baked in. Walls and furniture arrive together, so neither shows alone. */
export interface Wing {
  /** World metres; the meshes are relative to it. */
  origin: Vec3;
  walls: Mesh;
  furniture: Mesh;
  rooms: Map<number, MeshedRoom>;
}

/** A room as its source knows it. */
export interface RoomOutline extends Omit<SceneRoom, 'sealed' | 'openings'> {
  openings: Opening[];
}

function reachedFromOutdoors(cells: RoomOutline[]): Set<number> {
  const leadingTo = new Map<number, number[]>();
  for (const { id, openings } of cells) {
    for (const { to } of openings) leadingTo.set(to, [...(leadingTo.get(to) ?? []), id]);
  }
  const reached = new Set([OUTDOORS]);
  for (const id of reached) for (const from of leadingTo.get(id) ?? []) reached.add(from);
  return reached;
}

export function interiorOf(outlines: RoomOutline[]): Interior {
  const open = reachedFromOutdoors(outlines);
  return new Map(
    outlines.map((room) => {
      const openings = room.openings.map((opening) => ({ ...opening, ...sphereAround(opening.corners) }));
      return [room.id, { ...room, sealed: !open.has(room.id), openings }];
    }),
  );
}
