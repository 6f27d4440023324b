// The particles and sounds that a model or the land makes by itself.
import type { Hook } from '../hooks.ts';
import type { Vec3 } from '../math/shapes.ts';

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

/** Hooks, each with the seconds from the script's start at which it fires. */
export type Script = { seconds: number; hook: Hook }[];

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
