import { type GfxObj, PlacementKey, recordTypeOf, type Setup } from '@portalspace/dat';
import { add, type Transform, NO_ROTATION, normalizeRotation, rotate, type Vec3 } from '@portalspace/space';
import type { Records } from './records.ts';

export interface ModelPart {
  /** Absent if the dats lack it. The part keeps its slot, because animations go by index. */
  gfxObj: GfxObj | undefined;
  scale: Vec3;
  /** Its resting pose, relative to the model. */
  frame: Transform;
}

/** The one jointed form. A bare GfxObj is a model of one part, with no `setup`. */
export interface Model {
  id: number;
  parts: ModelPart[];
  setup: Setup | undefined;
}

const AT_ORIGIN: Transform = { origin: [0, 0, 0], rotation: NO_ROTATION };

/** A GfxObj or a Setup with its parts. Whatever is missing or damaged is reported. */
export async function loadModel(records: Records, id: number): Promise<Model | undefined> {
  if (recordTypeOf('portal', id) !== 'Setup') {
    const gfxObj = await records.get('GfxObj', id);
    return gfxObj && { id, parts: [{ gfxObj, scale: [1, 1, 1], frame: AT_ORIGIN }], setup: undefined };
  }
  const setup = await records.get('Setup', id);
  if (!setup) return undefined;
  const pose = setup.placements.get(PlacementKey.resting) ?? setup.placements.get(PlacementKey.default);
  const meshes = await Promise.all(setup.parts.map((partId) => records.get('GfxObj', partId)));
  const parts = meshes.map((gfxObj, index): ModelPart => {
    const { origin, rotation } = pose?.frames[index] ?? AT_ORIGIN;
    return {
      gfxObj,
      scale: setup.scales?.[index] ?? [1, 1, 1],
      frame: { origin, rotation: normalizeRotation(rotation) },
    };
  });
  return { id, parts, setup };
}

/** Where a vertex of a resting part lies in the model's own space. */
export function restingPoint({ scale, frame }: Pick<ModelPart, 'scale' | 'frame'>, [x, y, z]: Vec3): Vec3 {
  return add(frame.origin, rotate(frame.rotation, [x * scale[0], y * scale[1], z * scale[2]]));
}

/** Whether a model collides by its parts' polygons, rather than by its cylinders or spheres. */
export function hasPhysicsPolygons({ parts }: Model): boolean {
  return parts.some(({ gfxObj }) => gfxObj?.physicsBsp !== undefined);
}
