import { type Transform, type ModelAddress, NO_ROTATION } from '@portalspace/space';
import {
  createMeshBuilder,
  type MeshedModel,
  type ModelLevel,
  type ModelUse,
  sphereAround,
  turnsToCamera,
} from '@portalspace/space/scene';
import { loadModel, restingPoint } from '../model.ts';
import { combineLevels, loadPartLevels, type PartLevel } from './detail.ts';
import { type DressedModel, dressModel } from './dress.ts';
import type { MeshSource } from './materials.ts';
import { loadRig, motionTableOf } from './rig.ts';
import { addShape, paintShape } from './shapes.ts';

const AT_ORIGIN: Transform = { origin: [0, 0, 0], rotation: NO_ROTATION };
/** A vertex names its joint in one byte. Further parts of a moving model are left out. */
const JOINTS_MAX = 256;

async function meshLevel(
  { model, sources }: DressedModel,
  { untilMeters, parts }: { untilMeters: number; parts: PartLevel[] },
  { role, animated }: { role: ModelUse; animated: boolean },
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

/** Whatever is missing or damaged is reported. */
export async function meshModel(
  source: MeshSource,
  { role, ...address }: Omit<ModelAddress, 'library'> & { role: ModelUse },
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
