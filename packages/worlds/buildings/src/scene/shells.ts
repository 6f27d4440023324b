import { type Face, pointsOf } from '@portalspace/kit/mesh/faces';
import type { ModelKey } from '@portalspace/space';
import {
  createMeshBuilder,
  type MeshedModel,
  type ModelLevel,
  type SceneHost,
  sphereAround,
} from '@portalspace/space/scene';
import { partOf } from '../designs.ts';
import { createFaceAdder } from './meshing.ts';

/** Beyond this a shell has only its larger trimmings. */
const NEAR_METERS = 90;

/** Nothing if the key is no shell's. */
export function meshShell(host: SceneHost, key: ModelKey): MeshedModel | undefined {
  const part = partOf(key);
  if (!part || part.room >= 0) return undefined;
  const addFaces = createFaceAdder(host);
  function levelOf(faces: Face[], untilMeters: number): ModelLevel {
    const builder = createMeshBuilder();
    addFaces(builder, faces);
    builder.endSection();
    const { mesh, sections } = builder.finish();
    return { ...sections[0], untilMeters, mesh, joints: [] };
  }
  const { near, far } = part.design.dressShell();
  const levels = [levelOf(near, NEAR_METERS), levelOf(far, Infinity)];
  const rig = { rest: new Float32Array(), motions: {} };
  return { levels, rig, images: levels[0].images, ...sphereAround(far.flatMap(pointsOf)) };
}
