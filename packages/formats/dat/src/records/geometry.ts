import type { Vec3 } from '@portalspace/space';
import {
  aligned,
  array,
  counted,
  cuint,
  f32,
  i16,
  type Layout,
  list,
  map,
  only,
  pairs,
  struct,
  u16,
  u32,
  u8,
} from '../layout.ts';
import { type BspNode, cellTree, drawingTree, physicsTree } from './bsp.ts';
import { vec3 } from './primitives.ts';

export type Uv = [u: number, v: number];

export interface Vertex {
  position: Vec3;
  normal: Vec3;
  uvs: Uv[];
}

export const Stippling = { frontRepeats: 0x1, backRepeats: 0x2, noFrontUvs: 0x4, noBackUvs: 0x8 } as const;
export const Sides = { front: 0, both: 1, ownBack: 2 } as const;

/** Convex, and counter-clockwise from the front. */
export interface Polygon {
  stippling: number;
  sides: number;
  /** An index into the owner's surfaces; −1 for none. */
  frontSurface: number;
  backSurface: number;
  vertexIds: number[];
  /** For each corner, which of its vertex's `uvs` to use. */
  frontUvs?: number[];
  backUvs?: number[];
}

export const GfxObjFlag = { physics: 0x1, drawing: 0x2, degrade: 0x8 } as const;

/** One rigid mesh. */
export interface GfxObj {
  id: number;
  flags: number;
  surfaces: number[];
  vertexType: number;
  vertices: Map<number, Vertex>;
  physicsPolygons?: Map<number, Polygon>;
  physicsBsp?: BspNode;
  sortCenter: Vec3;
  polygons?: Map<number, Polygon>;
  drawingBsp?: BspNode;
  degradeId?: number;
}

export interface DegradeLevel {
  /** 0 draws nothing. */
  gfxObjId: number;
  /** 1 fixed; 2 faces the camera; 3, 4 and 5 turn towards it about local x, y and z. */
  mode: number;
  minDist: number;
  idealDist: number;
  maxDist: number;
}

/** A mesh's detail levels, nearest first. */
export interface GfxObjDegradeInfo {
  id: number;
  levels: DegradeLevel[];
}

/** The shape of a room. */
export interface CellStruct {
  vertexType: number;
  vertices: Map<number, Vertex>;
  polygons: Map<number, Polygon>;
  /** Keys of the polygons that are openings. */
  portals: number[];
  cellBsp: BspNode;
  physicsPolygons: Map<number, Polygon>;
  physicsBsp: BspNode;
  drawingBsp?: BspNode;
}

/** A kit of room shapes. */
export interface Environment {
  id: number;
  cells: Map<number, CellStruct>;
}

const vertexType = only(1, 'vertex type');

const uv: Layout<Uv> = {
  bytesMin: 8,
  read: (r) => [r.f32(), r.f32()],
  write: (w, pair) => pair.forEach((value) => w.f32(value)),
};

const vertices = map(
  u16,
  counted<Vertex, 'uvCount'>(
    { uvCount: ({ uvs }) => uvs.length },
    { uvCount: u16, position: vec3, normal: vec3, uvs: ({ uvCount }) => array(uv, uvCount) },
  ),
);

const polygon = counted<Polygon, 'corners'>(
  { corners: ({ vertexIds }) => vertexIds.length },
  {
    corners: u8,
    stippling: u8,
    sides: u32,
    frontSurface: i16,
    backSurface: i16,
    vertexIds: ({ corners }) => array(u16, corners),
    frontUvs: ({ corners, stippling }) => (stippling & Stippling.noFrontUvs ? undefined : array(u8, corners)),
    backUvs: ({ corners, stippling, sides }) =>
      sides === Sides.ownBack && !(stippling & Stippling.noBackUvs) ? array(u8, corners) : undefined,
  },
);

const meshPolygons = map(u16, polygon, cuint);

export const gfxObj = struct<GfxObj>({
  id: u32,
  flags: u32,
  surfaces: list(u32, cuint),
  vertexType,
  vertices,
  physicsPolygons: ({ flags }) => (flags & GfxObjFlag.physics ? meshPolygons : undefined),
  physicsBsp: ({ flags }) => (flags & GfxObjFlag.physics ? physicsTree : undefined),
  sortCenter: vec3,
  polygons: ({ flags }) => (flags & GfxObjFlag.drawing ? meshPolygons : undefined),
  drawingBsp: ({ flags }) => (flags & GfxObjFlag.drawing ? drawingTree : undefined),
  degradeId: ({ flags }) => (flags & GfxObjFlag.degrade ? u32 : undefined),
});

export const gfxObjDegradeInfo = struct<GfxObjDegradeInfo>({
  id: u32,
  levels: list(struct<DegradeLevel>({ gfxObjId: u32, mode: u32, minDist: f32, idealDist: f32, maxDist: f32 })),
});

const cellStruct = counted<CellStruct, 'polygonCount' | 'physicsCount' | 'portalCount' | 'drawingTrees'>(
  {
    polygonCount: ({ polygons }) => polygons.size,
    physicsCount: ({ physicsPolygons }) => physicsPolygons.size,
    portalCount: ({ portals }) => portals.length,
    drawingTrees: ({ drawingBsp }) => (drawingBsp ? 1 : 0),
  },
  {
    polygonCount: u32,
    physicsCount: u32,
    portalCount: u32,
    vertexType,
    vertices,
    polygons: ({ polygonCount }) => pairs(u16, polygon, polygonCount),
    portals: ({ portalCount }) => aligned(array(u16, portalCount)),
    cellBsp: cellTree,
    physicsPolygons: ({ physicsCount }) => pairs(u16, polygon, physicsCount),
    physicsBsp: physicsTree,
    drawingTrees: u32,
    drawingBsp: ({ drawingTrees }) => (drawingTrees ? drawingTree : undefined),
  },
);

export const environment = struct<Environment>({ id: u32, cells: map(u32, aligned(cellStruct)) });
