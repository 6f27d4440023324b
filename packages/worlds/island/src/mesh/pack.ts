import { type BspNode, type Polygon, Sides, Stippling, type Vertex } from '@portalspace/dat';
import type { Vec3 } from '@portalspace/space';
import type { Library } from '../library.ts';
import { type Material, OPENING } from '@portalspace/kit/paint/materials';
import { surfaceOf } from '../paint/surfaces.ts';
import { drawingTree, physicsTree } from './bsp.ts';
import { type Face, pointsOf, type Shape } from '@portalspace/kit/mesh/faces';

/** What a GfxObj and a CellStruct have in common. */
export interface PackedShape {
  surfaces: number[];
  vertexType: number;
  vertices: Map<number, Vertex>;
  polygons: Map<number, Polygon>;
  drawingBsp: BspNode;
  /** Keys of the polygons that are finished with `OPENING`. */
  portals: number[];
  physicsPolygons: Map<number, Polygon>;
  physicsBsp: BspNode;
}

/** Corners this close are one vertex. Round numbers also compress well on their way to the browser. */
const STEPS_PER_UNIT = 2048;
export const snap = (value: number): number => Math.round(value * STEPS_PER_UNIT) / STEPS_PER_UNIT + 0;
const snapped = ([x, y, z]: Vec3): Vec3 => [snap(x), snap(y), snap(z)];
const UNTEXTURED = { stippling: Stippling.noFrontUvs, sides: Sides.front, backSurface: -1 };
const NO_NORMAL: Vec3 = [0, 0, 1];

function createVertexTable(): { vertices: Vertex[]; keyOf(position: Vec3, normal: Vec3): number } {
  const vertices: Vertex[] = [];
  const buckets = new Map<number, number[]>();
  const same = (a: Vec3, b: Vec3): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
  return {
    vertices,
    keyOf(exactPosition, exactNormal) {
      const position = snapped(exactPosition);
      const normal = snapped(exactNormal);
      const digest = (((position[0] * 1031 + position[1]) * 1031 + position[2]) * STEPS_PER_UNIT) | 0;
      const bucket = buckets.get(digest) ?? [];
      const known = bucket.find((key) => same(vertices[key].position, position) && same(vertices[key].normal, normal));
      if (known !== undefined) return known;
      buckets.set(digest, [...bucket, vertices.length]);
      return vertices.push({ position, normal, uvs: [] }) - 1;
    },
  };
}

function uvIndexOf({ uvs }: Vertex, u: number, v: number): number {
  const known = uvs.findIndex((uv) => uv[0] === u && uv[1] === v);
  return known >= 0 ? known : uvs.push([u, v]) - 1;
}

export function packShape(library: Library, { faces, solid }: Shape): PackedShape {
  const { vertices, keyOf } = createVertexTable();
  const materials: Material[] = [...new Set(faces.map(({ material }) => material))];

  function drawnPolygon({ material, corners }: Face): Polygon {
    const vertexIds = corners.map(({ position, normal }) => keyOf(position, normal));
    const frontSurface = materials.indexOf(material);
    if (material === OPENING.material) return { ...UNTEXTURED, frontSurface, vertexIds };
    const frontUvs = corners.map(({ uv }, i) => uvIndexOf(vertices[vertexIds[i]], snap(uv[0]), snap(uv[1])));
    const stippling = material.repeats ? Stippling.frontRepeats : 0;
    return { stippling, sides: Sides.front, frontSurface, backSurface: -1, vertexIds, frontUvs };
  }

  const polygons = faces.map(drawnPolygon);
  const physicsPolygons = solid.map(({ corners }): Polygon => {
    return { ...UNTEXTURED, frontSurface: -1, vertexIds: corners.map(({ position }) => keyOf(position, NO_NORMAL)) };
  });
  const portals = [...faces.keys()].filter((key) => faces[key].material === OPENING.material);
  return {
    surfaces: materials.map((material) => surfaceOf(library, material)),
    vertexType: 1,
    vertices: new Map(vertices.entries()),
    polygons: new Map(polygons.entries()),
    drawingBsp: drawingTree(faces.map(pointsOf), portals),
    portals,
    physicsPolygons: new Map(physicsPolygons.entries()),
    physicsBsp: physicsTree(solid.map(pointsOf)),
  };
}
