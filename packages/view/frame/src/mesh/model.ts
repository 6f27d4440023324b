import {
  type Frame,
  magnitude,
  type ModelAddress,
  type ModelNode,
  NO_ROTATION,
  type PackedModel,
  type Rig,
  subtract,
  type Vec3,
} from '@portalspace/space';
import { loadModel, restingPoint } from '@portalspace/dats';
import { combineLevels, loadPartLevels, type PartLevel, turnsToCamera } from './detail.ts';
import { type DressedModel, dressModel } from './dress.ts';
import type { Effects } from './effects.ts';
import type { MeshSource } from './materials.ts';
import { createMeshBuilder, type Mesh, type Section } from './mesh.ts';
import { loadRig, motionTableOf } from './rig.ts';
import { addShape, paintShape } from './shapes.ts';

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
  /** The sounds and particles that its records give it. */
  effects?: Effects;
}

const AT_ORIGIN: Frame = { origin: [0, 0, 0], rotation: NO_ROTATION };
/** A vertex names its joint in one byte. Further parts of a moving model are left out. */
const JOINTS_MAX = 256;

async function meshLevel(
  { model, sources }: DressedModel,
  { untilMeters, parts }: { untilMeters: number; parts: PartLevel[] },
  { role, animated }: { role: ModelRole; animated: boolean },
): Promise<ModelLevel> {
  const jointed = animated || parts.some(({ gfxObj, mode }) => gfxObj && turnsToCamera(mode));
  const owner = role === 'shell' ? 'shell' : 'model';
  const painted = await Promise.all(
    parts.map(async ({ gfxObj }, i) => gfxObj && paintShape(sources[i], gfxObj, gfxObj.surfaces, owner)),
  );
  const builder = createMeshBuilder();
  const joints: ModelLevel['joints'] = [];
  painted.forEach((shape, part) => {
    if (!shape?.materials.some(Boolean) || joints.length === JOINTS_MAX) return;
    const { frame, scale } = model.parts[part];
    addShape(builder, shape, { frame: jointed ? AT_ORIGIN : frame, scale, joint: joints.length });
    if (jointed) joints.push({ part, mode: parts[part].mode });
  });
  builder.endSection();
  const { mesh, sections } = builder.finish();
  return { untilMeters, mesh, joints, ...sections[0] };
}

export function sphereAround(points: Vec3[]): { center: Vec3; radius: number } {
  const middle = (axis: number): number => {
    let [low, high] = [Infinity, -Infinity];
    for (const point of points) [low, high] = [Math.min(low, point[axis]), Math.max(high, point[axis])];
    return (low + high) / 2 || 0;
  };
  const center: Vec3 = [middle(0), middle(1), middle(2)];
  return { center, radius: points.reduce((most, point) => Math.max(most, magnitude(subtract(point, center))), 0) };
}

/** Whatever is missing or damaged is reported. */
export async function meshModel(
  source: MeshSource,
  { role, ...address }: Omit<ModelAddress, 'library'> & { role: ModelRole },
): Promise<MeshedModel | undefined> {
  const { records } = source;
  const bare = await loadModel(records, address.id);
  if (!bare) return undefined;
  const dressed = await dressModel(source, bare, address.changes);
  const { model } = dressed;
  const [rig, partLevels] = await Promise.all([
    loadRig(records, model, role === 'entity' ? motionTableOf(model, address) : 0),
    Promise.all(model.parts.map(({ gfxObj }) => loadPartLevels(records, gfxObj))),
  ]);
  const animated = Object.keys(rig.motions).length > 0;
  const levels = await Promise.all(
    combineLevels(partLevels).map((level) => meshLevel(dressed, level, { role, animated })),
  );
  const points = model.parts.flatMap((part, i) =>
    Array.from(partLevels[i][0].gfxObj?.vertices.values() ?? [], ({ position }) => restingPoint(part, position)),
  );
  return { levels, rig, ...sphereAround(points), images: [...new Set(levels.flatMap(({ images }) => images))] };
}
