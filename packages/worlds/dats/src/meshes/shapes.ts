import { type Polygon, Sides, Stippling, type Vertex } from '@portalspace/dat';
import {
  applyTransform,
  type Transform,
  magnitude,
  normalize,
  planeOf,
  rotate,
  times,
  type Vec3,
} from '@portalspace/space';
import type { Material, MeshBuilder } from '@portalspace/space/scene';
import { BROKEN, materialOf, type MeshSource, SHUTTER } from './materials.ts';

/** A GfxObj or a CellStruct. */
interface Shape {
  vertices: Map<number, Vertex>;
  polygons?: Map<number, Polygon>;
}

/** In a room or a building's shell, plain-coloured polygons only fill the openings. */
export type ShapeOwner = 'model' | 'shell' | 'room';

/** A shape with a material for each of its owner's surfaces; none where that surface is not drawn. */
export interface PaintedShape {
  shape: Shape;
  materials: (Material | undefined)[];
}

export interface ShapePlacement {
  frame: Transform;
  scale: Vec3;
  joint: number;
  /** The lamplight on a placed vertex. */
  lightAt?: (position: Vec3, normal: Vec3) => Vec3;
}

const DARK: Vec3 = [0, 0, 0];

export async function paintShape(
  source: MeshSource,
  shape: Shape,
  surfaceIds: number[],
  owner: ShapeOwner,
): Promise<PaintedShape> {
  const used = new Set<number>();
  const repeating = new Set<number>();
  for (const { stippling, sides, frontSurface, backSurface } of shape.polygons?.values() ?? []) {
    used.add(frontSurface);
    if (sides === Sides.ownBack) used.add(backSurface);
    if (stippling & Stippling.frontRepeats) repeating.add(frontSurface);
    if (stippling & Stippling.backRepeats) repeating.add(sides === Sides.ownBack ? backSurface : frontSurface);
  }
  const materials = surfaceIds.map(async (id, index) => {
    if (!used.has(index)) return undefined;
    const surface = await source.records.get('Surface', id);
    if (!surface) return BROKEN;
    if (surface.textureId === undefined && owner !== 'model') return owner === 'shell' ? SHUTTER : undefined;
    const material = materialOf(surface, repeating.has(index), source);
    return material.opacity > 0 ? material : undefined;
  });
  return { shape, materials: await Promise.all(materials) };
}

export function addShape(builder: MeshBuilder, { shape, materials }: PaintedShape, placement: ShapePlacement): void {
  const { frame, scale, joint, lightAt } = placement;
  const [scaleX, scaleY, scaleZ] = scale;
  const mirrored = scaleX * scaleY * scaleZ < 0;
  const added = new Map<number, number>();

  function addCorner(vertex: Vertex, facing: Vec3, uvIndex: number, material: Material): number {
    const [x, y, z] = vertex.position;
    const position = applyTransform(frame, [x * scaleX, y * scaleY, z * scaleZ]);
    const normal = rotate(frame.rotation, normalize([facing[0] / scaleX, facing[1] / scaleY, facing[2] / scaleZ]));
    const light = lightAt?.(position, normal) ?? DARK;
    return builder.addVertex({ position, normal, uv: vertex.uvs[uvIndex] ?? [0, 0], joint, light }, material);
  }

  function addSide({ vertexIds }: Polygon, surface: number, uvs: number[] | undefined, isBack: boolean): void {
    const material = materials[surface];
    const vertices = vertexIds.flatMap((id) => shape.vertices.get(id) ?? []);
    if (!material || vertices.length < Math.max(3, vertexIds.length)) return;
    const corners = vertices.map((vertex, i) => {
      const uvIndex = uvs?.[i] ?? 0;
      const key = ((surface * 0x10000 + vertexIds[i]) * 0x100 + uvIndex) * 2 + Number(isBack);
      const known = added.get(key);
      if (known !== undefined) return known;
      const front = magnitude(vertex.normal) > 0 ? vertex.normal : planeOf(vertices.map((v) => v.position)).normal;
      const index = addCorner(vertex, isBack ? times(front, -1) : front, uvIndex, material);
      added.set(key, index);
      return index;
    });
    builder.addPolygon(isBack === mirrored ? corners : [corners[0], ...corners.slice(1).toReversed()], material);
  }

  for (const polygon of shape.polygons?.values() ?? []) {
    addSide(polygon, polygon.frontSurface, polygon.frontUvs, false);
    if (polygon.sides === Sides.both) addSide(polygon, polygon.frontSurface, polygon.frontUvs, true);
    if (polygon.sides === Sides.ownBack) addSide(polygon, polygon.backSurface, polygon.backUvs, true);
  }
}
