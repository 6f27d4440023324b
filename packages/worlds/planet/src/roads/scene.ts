import { createFaceAdder } from '@portalspace/buildings/scene';
import { type Face, pointsOf } from '@portalspace/kit/mesh/faces';
import { recipeOf } from '@portalspace/kit/paint/recipe';
import type { ModelKey } from '@portalspace/space';
import {
  createMeshBuilder,
  type Material,
  type MeshedModel,
  type SceneHost,
  sphereAround,
} from '@portalspace/space/scene';
import { fixtureOfModel } from './furnishing.ts';
import type { Roads } from './index.ts';
import { markingImage } from './markings.ts';
import { MARKINGS, materialOfMarking } from './paving.ts';

function meshFaces(host: SceneHost, faces: Face[]): MeshedModel {
  const builder = createMeshBuilder();
  const names = MARKINGS.map(materialOfMarking);
  const asphalt = JSON.stringify(recipeOf(host, 'asphalt'));
  for (const [at, marking] of MARKINGS.entries()) {
    const image = host.numberImage(`${names[at]} ${asphalt}`, markingImage(host, marking));
    const material: Material = { image, color: [1, 1, 1], opacity: 1, luminosity: 0, diffuse: 1, flags: 0 };
    for (const { corners } of faces.filter((face) => face.material.name === names[at])) {
      const added = corners.map((corner) => builder.addVertex({ ...corner, joint: 0, light: [0, 0, 0] }, material));
      builder.addPolygon(added, material);
    }
  }
  createFaceAdder(host)(
    builder,
    faces.filter(({ material }) => !names.includes(material.name ?? '')),
  );
  builder.endSection();
  const { mesh, sections } = builder.finish();
  return {
    levels: [{ ...sections[0], untilMeters: Infinity, mesh, joints: [] }],
    rig: { rest: new Float32Array(), motions: {} },
    images: sections[0].images,
    ...sphereAround(faces.flatMap(pointsOf)),
  };
}

/** A fixture, or all of a chunk's paving and bridges. */
export async function meshRoadModel(roads: Roads, host: SceneHost, model: ModelKey): Promise<MeshedModel | undefined> {
  const faces = await roads.facesOf(model);
  return faces.length > 0 ? { ...meshFaces(host, faces), isGround: !fixtureOfModel(model) } : undefined;
}
