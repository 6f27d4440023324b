import type { SceneRoom } from '@portalspace/space/scene';
import { placeActor, type PlacedActor } from '../actors.ts';
import { faded } from '../batches.ts';
import type { Scene } from '../scene.ts';
import type { ParticleGroup } from './player.ts';

/** Particles are drawn as actors are. Each takes its rooms and its light from its owner, which is placed once. */
export function placeParticles(
  scene: Scene,
  entrances: SceneRoom[],
  { owner, particles }: ParticleGroup,
): PlacedActor[] {
  const { cells, look } = placeActor(scene, entrances, owner);
  const { playback, daylight, position } = owner;
  return particles.map(({ model, center: [x, y, z], rotation, scale, opacity }) => ({
    actor: { model, position: { x, y, z, cell: position.cell }, rotation, scale, playback, daylight },
    cells,
    look: faded(look, opacity),
  }));
}
