import type { Transform } from '@portalspace/space';
import { aligned, array, bool32, counted, list, pairs, struct, u16, u32, u8 } from '../layout.ts';
import { frame, stab, type Stab } from './primitives.ts';

/** The terrain of one 192 m square. Vertex (x, y) of its 9 × 9 is element `x * 9 + y`. */
export interface LandBlock {
  id: number;
  hasInfo: boolean;
  /** Bits 0–1 road, 2–6 terrain type, 11–15 scene slot. */
  terrain: number[];
  /** Indices into the region's height table. */
  height: number[];
}

/** An opening in a building's shell. Cells are the low words of ids in the same landblock. */
export interface BuildingPortal {
  flags: number;
  otherCell: number;
  otherPortal: number;
  visibleCells: number[];
}

export interface Building extends Stab {
  numLeaves: number;
  portals: BuildingPortal[];
}

export interface Restrictions {
  buckets: number;
  /** Cell id to the guid of the server object that guards it. */
  cells: Map<number, number>;
}

export interface LandBlockInfo {
  id: number;
  /** Cells 0x100 onwards that are in use. The file may hold disused ones beyond them. */
  numCells: number;
  objects: Stab[];
  /** 0x1: has `restrictions`. */
  flags: number;
  buildings: Building[];
  restrictions?: Restrictions;
}

export const EnvCellFlag = { seenOutside: 0x1, objects: 0x2, restriction: 0x8 } as const;
/** `ownerInFront`: the portal's owner (a cell, or the outdoors for a building) is on the positive side of its polygon. */
export const PortalFlag = { exactMatch: 0x1, ownerInFront: 0x2, outdoors: 0x4 } as const;

export interface CellPortal {
  flags: number;
  polygon: number;
  /** 0xFFFF for the outdoors. */
  otherCell: number;
  /** Often wrong in retail files, so go by `otherCell`. */
  otherPortal: number;
}

/** One room. */
export interface EnvCell {
  id: number;
  flags: number;
  cellId: number;
  /** Surface ids less 0x08000000. */
  surfaces: number[];
  /** An Environment id less 0x0D000000. */
  environment: number;
  structure: number;
  frame: Transform;
  portals: CellPortal[];
  visibleCells: number[];
  /** In landblock space, not in the cell's frame. */
  objects?: Stab[];
  restriction?: number;
}

export const landBlock = struct<LandBlock>({
  id: u32,
  hasInfo: bool32,
  terrain: array(u16, 81),
  height: aligned(array(u8, 81)),
});

const buildingPortal = struct<BuildingPortal>({
  flags: u16,
  otherCell: u16,
  otherPortal: u16,
  visibleCells: aligned(list(u16, u16)),
});

const building = struct<Building>({ modelId: u32, frame, numLeaves: u32, portals: list(buildingPortal) });

const restrictions = counted<Restrictions, 'count'>(
  { count: ({ cells }) => cells.size },
  { count: u16, buckets: u16, cells: ({ count }) => pairs(u32, u32, count) },
);

export const landBlockInfo = counted<LandBlockInfo, 'buildingCount'>(
  { buildingCount: ({ buildings }) => buildings.length },
  {
    id: u32,
    numCells: u32,
    objects: list(stab),
    buildingCount: u16,
    flags: u16,
    buildings: ({ buildingCount }) => array(building, buildingCount),
    restrictions: ({ flags }) => (flags & 1 ? restrictions : undefined),
  },
);

const cellPortal = struct<CellPortal>({ flags: u16, polygon: u16, otherCell: u16, otherPortal: u16 });

export const envCell = counted<EnvCell, 'surfaceCount' | 'portalCount' | 'visibleCount'>(
  {
    surfaceCount: ({ surfaces }) => surfaces.length,
    portalCount: ({ portals }) => portals.length,
    visibleCount: ({ visibleCells }) => visibleCells.length,
  },
  {
    id: u32,
    flags: u32,
    cellId: u32,
    surfaceCount: u8,
    portalCount: u8,
    visibleCount: u16,
    surfaces: ({ surfaceCount }) => array(u16, surfaceCount),
    environment: u16,
    structure: u16,
    frame,
    portals: ({ portalCount }) => array(cellPortal, portalCount),
    visibleCells: ({ visibleCount }) => array(u16, visibleCount),
    objects: ({ flags }) => (flags & EnvCellFlag.objects ? list(stab) : undefined),
    restriction: ({ flags }) => (flags & EnvCellFlag.restriction ? u32 : undefined),
  },
);
