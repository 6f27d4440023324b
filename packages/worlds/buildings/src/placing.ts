// From sites to what a chunk lists.
import { pointsOf } from '@portalspace/kit/mesh/faces';
import { edgeOf, FACINGS, quad } from '@portalspace/kit/mesh/panels';
import { OPENING } from '@portalspace/kit/paint/materials';
import type { Gap } from '@portalspace/kit/rooms/room';
import { type BuildingSite, roomCellOf } from '@portalspace/plans';
import {
  applyTransform,
  type BuildingShell,
  cellOf,
  type ChunkKey,
  dot,
  FIRST_INDOOR_CELL,
  type ModelKey,
  type Opening,
  OUTDOORS,
  planeOf,
  type Room,
  rotate,
  rotationOfHeading,
  type Transform,
  type Vec3,
} from '@portalspace/space';
import { CELLS_PER_WING } from '@portalspace/space/scene';
import type { Design } from './compile/design.ts';
import { designOf } from './designs.ts';

/** The sites whose middle is in a chunk, always in the same order. */
export type SiteFinder = (chunk: ChunkKey) => readonly BuildingSite[] | Promise<readonly BuildingSite[]>;

export interface Standing extends Transform {
  design: Design;
  key: ModelKey;
  /** Of its first room. The others follow. */
  firstCell: number;
}

/** Each starts a wing of its own, so that a page meshes only the buildings that are near. */
export function standSites(chunk: ChunkKey, sites: readonly BuildingSite[]): Standing[] {
  let next = cellOf(chunk, FIRST_INDOOR_CELL);
  return sites.map(({ plan, x, y, z, heading, slot }) => {
    const { key, design } = designOf(plan);
    const firstCell = slot === undefined ? next : roomCellOf({ x, y, slot }, 0);
    if (slot === undefined) next += CELLS_PER_WING * Math.ceil(design.rooms.length / CELLS_PER_WING);
    return { design, key, firstCell, origin: [x, y, z], rotation: rotationOfHeading(heading) };
  });
}

export function shellOf({ design, key, firstCell, origin, rotation }: Standing): BuildingShell {
  const entrances = design.rooms.flatMap(({ gaps }, index) => (gaps.some(({ to }) => !to) ? [firstCell + index] : []));
  return { modelId: key, origin, rotation, scale: 1, entrances };
}

const outlines = new WeakMap<Gap, Vec3[]>();

/** In the plan's space, so every building of that plan has the same. */
function cornersOf(gap: Gap): Vec3[] {
  if (!outlines.has(gap)) outlines.set(gap, pointsOf(quad(OPENING, gap.outline, gap.side)));
  return outlines.get(gap)!;
}

export function roomOf(standing: Standing, index: number): Room {
  const { design, key, firstCell, origin, rotation } = standing;
  const { volume, gaps } = design.rooms[index];
  const openings = gaps.map((gap): Opening => {
    const { to } = gap;
    const corners = cornersOf(gap).map((corner) => applyTransform(standing, corner));
    const cell = to ? firstCell + design.rooms.findIndex((room) => room === to) : OUTDOORS;
    return { to: cell, corners, plane: planeOf(corners) };
  });
  const planes = FACINGS.map((side) => {
    const normal = rotate(rotation, [0, 0, 0].with(side.axis, -side.sign) as Vec3);
    return { normal, d: side.sign * edgeOf(volume, side) - dot(normal, origin) };
  });
  const visibleCells = design.views[index].map((seen) => firstCell + seen);
  const id = firstCell + index;
  return {
    id,
    modelId: key + 1 + index,
    origin,
    rotation,
    seenOutside: true,
    planes,
    openings,
    visibleCells,
    objects: [],
  };
}

export const roomsOf = (standing: Standing): Room[] => standing.design.rooms.map((_, index) => roomOf(standing, index));

/** The building that has a cell, and the room's place among its own. */
export function findRoom(all: Standing[], cell: number): [Standing, number] | undefined {
  const found = all.find(({ firstCell, design }) => cell >= firstCell && cell < firstCell + design.rooms.length);
  return found && [found, cell - found.firstCell];
}
