// How the planet's own plants and rocks look.
import { createFaceAdder } from '@portalspace/buildings/scene';
import { birch, bush, cherry, maple, oak, pine, snowPine } from '@portalspace/kit/flora/trees';
import { bluebells, boulder, crag, daisies, pebbles, poppies, reeds } from '@portalspace/kit/flora/undergrowth';
import { pointsOf } from '@portalspace/kit/mesh/faces';
import type { Prop } from '@portalspace/kit/mesh/prop';
import { createMeshBuilder, type MeshedModel, type SceneHost, sphereAround } from '@portalspace/space/scene';
import type { Plant } from '../flora/plants.ts';
import { acacia, cactus, dryBush, dryGrass, fern, grass, kapok, palm } from './exotics.ts';

// oxfmt-ignore
const PROPS: Record<Plant, Prop> = {
  oak, birch, maple, cherry, pine, 'snowy-pine': snowPine, palm, acacia, kapok, cactus, bush, 'dry-bush': dryBush,
  boulder, crag, grass, 'dry-grass': dryGrass, fern, reeds, daisies, poppies, bluebells, pebbles,
};

function meshPlant(host: SceneHost, plant: Plant): MeshedModel {
  const { faces, untilMeters = Infinity, far = [] } = PROPS[plant]();
  const addFaces = createFaceAdder(host);
  const levels = [{ faces, untilMeters }, ...far].map((level) => {
    const builder = createMeshBuilder();
    addFaces(builder, level.faces);
    builder.endSection();
    const { mesh, sections } = builder.finish();
    return { ...sections[0], untilMeters: level.untilMeters, mesh, joints: [] };
  });
  // The last level lasts until the plant is too small to see.
  levels.at(-1)!.untilMeters = Infinity;
  const images = [...new Set(levels.flatMap((level) => level.images))];
  return { levels, rig: { rest: new Float32Array(), motions: {} }, images, ...sphereAround(faces.flatMap(pointsOf)) };
}

/** Each is made once, since its pictures would get new numbers each time. */
export function createPlantMeshes(host: SceneHost): (plant: Plant) => MeshedModel {
  const made: Partial<Record<Plant, MeshedModel>> = {};
  return (plant) => (made[plant] ??= meshPlant(host, plant));
}
