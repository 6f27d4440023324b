// Finds the models nearby that have effects of their own, standing or live, and plays those.
import {
  createRandom,
  MATRIX_FLOATS,
  originOf,
  outdoorCellAt,
  type Placement,
  rotationOfMatrix,
  scaleOf,
  type Vec3,
} from '@portalspace/space';
import type { Actor, Scene } from '../scene.ts';
import { HookRunner, type SoundCue } from './hook-runner.ts';
import type { DrawnParticle } from './running-emitter.ts';

/** One model's particles. They are lit as it is, and drawn with its rooms. */
export interface ParticleGroup {
  owner: Actor;
  particles: DrawnParticle[];
}

export interface EffectsInput {
  scene: Scene;
  /** Each must keep its `playback` object from frame to frame. */
  actors: Actor[];
  eye: Vec3;
  seconds: number;
}

interface Owner {
  key: unknown;
  actor: Actor;
}

const RANGE_METERS = 70;
/** Particles fade out over this last share of the range. */
const FADING_SHARE = 0.2;
/** The nearest models get these, and the others show none. */
const OWNERS_MAX = 96;
const PARTICLES_MAX = 2000;
/** The eye moves less than this before the scene is made anew. */
const SCENE_MARGIN_METERS = 24;

function findFixtures(scene: Scene, eye: Vec3): Owner[] {
  const found: Owner[] = [];
  function add({ modelId, origin: [x, y, z], rotation, scale }: Placement, room?: number): void {
    const model = scene.models.get(modelId);
    if (!model?.effects) return;
    const position = { x, y, z, cell: room ?? outdoorCellAt(x, y) };
    const playback = { motion: 'idle', seconds: 0 };
    const actor = { model, position, rotation, scale, playback, daylight: room === undefined ? 1 : 0 };
    found.push({ key: `${modelId} ${x} ${y} ${z}`, actor });
  }
  for (const [chunk, { objects, scenery }] of scene.props) {
    const corner = originOf(chunk);
    for (const { modelId, matrices } of [...objects, ...scenery].filter(
      (it) => scene.models.get(it.modelId)?.effects,
    )) {
      for (let at = 0; at < matrices.length; at += MATRIX_FLOATS) {
        const origin: Vec3 = [corner.x + matrices[at + 3], corner.y + matrices[at + 7], matrices[at + 11]];
        if (Math.hypot(origin[0] - eye[0], origin[1] - eye[1]) < RANGE_METERS + SCENE_MARGIN_METERS)
          add({ modelId, origin, rotation: rotationOfMatrix(matrices, at), scale: scaleOf(matrices, at) });
      }
    }
  }
  for (const { rooms } of scene.wings.values())
    for (const [cell, { movers }] of rooms) for (const mover of movers) add(mover, cell);
  return found;
}

export function createEffectsPlayer(): (input: EffectsInput) => {
  particleGroups: ParticleGroup[];
  sounds: SoundCue[];
} {
  const random = createRandom(1);
  let fixtures: { scene: Scene; owners: Owner[] } | undefined;
  let runners = new Map<unknown, HookRunner>();

  return ({ scene, actors, eye, seconds }) => {
    if (fixtures?.scene !== scene) fixtures = { scene, owners: findFixtures(scene, eye) };
    for (const { actor } of fixtures.owners) actor.playback.seconds = seconds;
    const live = actors.filter(({ model }) => model.effects).map((actor) => ({ key: actor.playback, actor }));
    const near = [...fixtures.owners, ...live]
      .map(({ key, actor }) => {
        const { x, y, z } = actor.position;
        return { key, actor, meters: Math.hypot(x - eye[0], y - eye[1], z - eye[2]) };
      })
      .filter(({ meters }) => meters < RANGE_METERS)
      .toSorted((a, b) => a.meters - b.meters)
      .slice(0, OWNERS_MAX);

    const [before, particleGroups, sounds]: [typeof runners, ParticleGroup[], SoundCue[]] = [runners, [], []];
    let room = PARTICLES_MAX;
    runners = new Map();
    for (const { key, actor, meters } of near) {
      const [known, effects] = [before.get(key), actor.model.effects!];
      const runner = known?.effects === effects ? known : new HookRunner(effects, seconds, random);
      runners.set(key, runner);
      const played = runner.advance(actor, eye, seconds);
      const particles = played.particles.slice(0, room);
      room -= particles.length;
      for (const particle of particles) particle.opacity *= Math.min(1, (1 - meters / RANGE_METERS) / FADING_SHARE);
      if (particles.length > 0) particleGroups.push({ owner: actor, particles });
      sounds.push(...played.sounds);
    }
    return { particleGroups, sounds };
  };
}
