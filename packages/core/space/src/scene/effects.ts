// The particles and sounds that a model or the land makes by itself.
import type { Hook } from '../hooks.ts';
import type { Vec3 } from '../math/shapes.ts';
import type { MeshedModel } from './model.ts';

/** One of a set of sounds, from which one is picked each time. */
export interface SoundChoice {
  /** For `SceneSource.sound`. 0 is silence. */
  soundId: number;
  volume: number;
  /** That it plays, once picked. */
  probability: number;
}

/** A direction, and the bounds of the random length that it is given. */
export interface RandomVector {
  direction: Vec3;
  min: number;
  max: number;
}

/** A value at a particle's birth and at its end. Each differs by up to `spread` from one particle to the next. */
export interface RandomRamp {
  start: number;
  end: number;
  spread: number;
}

/**
 * Where a particle is after t seconds, from where it started, in terms of its vectors:
 * - `still`: nowhere else.
 * - `straight`: a·t.
 * - `accelerating`: a·t + b·t²/2.
 * - `swarm`: a·t, and along each axis a swing of c at b radians a second.
 * - `explode`: outwards at a.x metres a second, in a random direction that c stretches, upwards at a.z, and b·t².
 * - `implode`: a swing through the emitter at a.x radians a second, from a start that c stretches, and b·t².
 */
export type ParticlePath = 'still' | 'straight' | 'accelerating' | 'swarm' | 'explode' | 'implode';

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

/** Hooks, each with the seconds from the script's start at which it fires. */
export type Script = { seconds: number; hook: Hook }[];

/** All that a model's hooks refer to. */
export interface Effects {
  /** It starts with the model. 0 for none. */
  scriptId: number;
  scripts: Map<number, Script>;
  emitters: Map<number, Emitter>;
  soundSets: Map<number, SoundChoice[]>;
}

/** A sound of the land. */
export interface AmbientSound {
  /** The same wherever it is heard. */
  key: string;
  choices: SoundChoice[];
  volume: number;
  /** That it plays each time that it is due. At 0 it never stops. */
  chance: number;
  /** The bounds of the wait until it is due again. */
  seconds: [number, number];
  /** How much of the ground nearby has it, from 0 to 1. */
  share: number;
}
