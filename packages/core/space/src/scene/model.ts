import type { Sphere, Vec3 } from '../math/shapes.ts';
import { magnitude, subtract } from '../math/vectors.ts';
import type { ModelNode, PackedModel, Rig } from '../packed-model.ts';
import type { Effects } from './effects.ts';
import type { Mesh, Section } from './mesh.ts';

/** A `shell` is a building's. Only an `entity` plays its motion table. */
export type ModelRole = 'prop' | 'shell' | 'entity';

export interface ModelLevel extends Section {
  untilMeters: number;
  mesh: Mesh;
  /** The parts that are posed each frame. With none, the mesh is rigid and in its resting pose. */
  joints: (PackedModel['joints'][number] & { mode: number })[];
}

/** A model ready to draw. */
export interface MeshedModel {
  /** Nearest first. */
  levels: ModelLevel[];
  rig: Rig;
  /** A sphere around it at rest. */
  center: Vec3;
  radius: number;
  /** How far from `center` its motions take it, where that is known. */
  reach?: number;
  images: number[];
  /** For a model from a file: its nodes, and the runs of its mesh that each shows. */
  nodes?: ModelNode[];
  runs?: (Section & { node: number })[];
  /** The sounds and particles that it makes by itself. */
  effects?: Effects;
}

/** A joint or a particle whose `mode` is 2 turns fully to the camera. With 3, 4 and 5 it turns about its own x, y and z. */
export const turnsToCamera = (mode: number): boolean => mode >= 2 && mode <= 5;

export function sphereAround(points: Vec3[]): Sphere {
  const middle = (axis: number): number => {
    let [low, high] = [Infinity, -Infinity];
    for (const point of points) [low, high] = [Math.min(low, point[axis]), Math.max(high, point[axis])];
    return (low + high) / 2 || 0;
  };
  const center: Vec3 = [middle(0), middle(1), middle(2)];
  return { center, radius: points.reduce((most, point) => Math.max(most, magnitude(subtract(point, center))), 0) };
}
