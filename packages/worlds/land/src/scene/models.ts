import { cross, type ModelKey, normalize, subtract } from '@portalspace/space';
import {
  createMeshBuilder,
  type MeshedModel,
  type MeshLibrary,
  type ModelLevel,
  sphereAround,
} from '@portalspace/space/scene';
import type { Face } from '../scenery/faces.ts';
import { facesOfModel, SCENERY_MODELS } from '../scenery/models.ts';

/** Beyond this many times its own radius, a model has fewer faces. */
const NEAR_RADII = 26;

function levelOf(faces: Face[], untilMeters: number): ModelLevel {
  const builder = createMeshBuilder();
  for (const { corners, color, normal: given } of faces) {
    const normal = given ?? normalize(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])));
    const material = { image: 0, color, opacity: 1, luminosity: 0, diffuse: 1, flags: 0 };
    builder.addPolygon(
      corners.map((position) =>
        builder.addVertex({ position, normal, uv: [0, 0], joint: 0, light: [0, 0, 0] }, material),
      ),
      material,
    );
  }
  builder.endSection();
  const { mesh, sections } = builder.finish();
  return { ...sections[0], untilMeters, mesh, joints: [] };
}

function meshModel(model: ModelKey): MeshedModel | undefined {
  const faces = facesOfModel(model);
  if (!faces) return undefined;
  const sphere = sphereAround(faces.flatMap(({ corners }) => corners));
  return {
    levels: [levelOf(faces, NEAR_RADII * sphere.radius), levelOf(facesOfModel(model, true)!, Infinity)],
    rig: { rest: new Float32Array(), motions: {} },
    images: [],
    ...sphere,
  };
}

export const SCENERY_MESHES: MeshLibrary = {
  loadModel: ({ id }) => Promise.resolve(meshModel(id)),
  loadMotion: () => Promise.resolve([]),
  loadBounds: SCENERY_MODELS.loadBounds,
};
