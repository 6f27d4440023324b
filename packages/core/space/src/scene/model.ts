import type { Sphere, Vec3 } from '../math/shapes.ts';
import { magnitude, subtract } from '../math/vectors.ts';
import type { ModelNode, PackedModel, Rig } from '../packed-model.ts';
import type { ParticlePath, RandomRamp, RandomVector, Script, SoundChoice } from './effects.ts';
import type { Mesh, MeshBuilder, Section } from './mesh.ts';

/** A `shell` is a building's. Only an `entity` plays its motion table. */
export type ModelUse = 'prop' | 'shell' | 'entity';

export interface ModelLevel extends Section {
  untilMeters: number;
  mesh: Mesh;
  /** The parts that are posed each frame. With none, the mesh is rigid and in its resting pose. */
  joints: (PackedModel['joints'][number] & { mode: number })[];
  /** For a model from a file: the runs of the mesh that each node shows. */
  runs?: (Pick<Section, 'solid' | 'blended'> & { node: number })[];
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
  /** It lies on the ground, as a road does, so it does not shrink away with distance. */
  isGround?: boolean;
  images: number[];
  /** The further images that its finishes read. */
  maps?: number[];
  /** For a model from a file. */
  nodes?: ModelNode[];
  /** Its levels' distances are for a scale of 1, and grow with it. */
  hasScaledLevels?: boolean;
  /** The sounds and particles that it makes by itself. */
  effects?: Effects;
}

/** All that a builder holds, as a model that never moves and has one level of detail. */
export function stillModelOf(builder: MeshBuilder, { center, radius }: Sphere): MeshedModel {
  builder.endSection();
  const { mesh, sections } = builder.finish();
  return {
    levels: [{ untilMeters: Infinity, mesh, joints: [], ...sections[0] }],
    rig: { rest: new Float32Array(), motions: {} },
    center,
    radius,
    images: sections[0].images,
  };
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

export interface Emitter {
  /** One particle. */
  model: MeshedModel;
  /** See `turnsToCamera`. */
  mode: number;
  /** It releases a particle each `interval` seconds, or each time that it has moved that many metres. */
  intervalUnit: 'seconds' | 'meters';
  interval: number;
  initialParticles: number;
  /** Alive at once. */
  particlesMax: number;
  /** It stops after this many particles or seconds. Either may be infinite. */
  totalParticles: number;
  totalSeconds: number;
  lifeSeconds: { mean: number; spread: number };
  /** Particles start on a ring: its axis, and the bounds of its radius. */
  ring: RandomVector;
  path: ParticlePath;
  /** The path's a, b and c. One that is `local` is in the emitter's axes, and any other in the world's. */
  vectors: (RandomVector & { local: boolean })[];
  /** Particles turn about c, by its length in radians a second. */
  spins: boolean;
  /** Particles move with the emitter after they have left it. */
  follows: boolean;
  scale: RandomRamp;
  translucency: RandomRamp;
}

/** All that a model's hooks refer to. */
export interface Effects {
  /** It starts with the model. 0 for none. */
  scriptId: number;
  scripts: Map<number, Script>;
  emitters: Map<number, Emitter>;
  soundSets: Map<number, SoundChoice[]>;
}
