import {
  add,
  combineRotations,
  type Transform,
  headingOf,
  lerp,
  magnitude,
  type Quat,
  rotationOfHeading,
  subtract,
  type Vec3,
} from '@portalspace/space';
import { type Emitter, type MeshedModel, turnsToCamera } from '@portalspace/space/scene';
import { createParticle, displacementOf, type Particle, rotationOf } from './particle.ts';

/** A particle as it is drawn, in world metres. */
export interface DrawnParticle {
  model: MeshedModel;
  center: Vec3;
  rotation: Quat;
  scale: number;
  opacity: number;
}

export interface RunningEmitterOptions {
  emitter: Emitter;
  /** Where on its owner's frame it sits. */
  shift: Vec3;
  startSeconds: number;
  random(): number;
}

const UPRIGHT_MODE = 5;
/** At most one particle is released in a frame, however short the interval. */
const INTERVAL_SECONDS_MIN = 1 / 60;
/** After a stall, births are made up for this far back. */
const CATCH_UP_SECONDS = 4;
const PARTICLES_MAX = 256;

/** Turns a model's −y side to the eye. */
function facing(away: Vec3, mode: number): Quat {
  const turn = rotationOfHeading(headingOf(away[0], away[1]));
  const half = mode === UPRIGHT_MODE ? 0 : Math.atan2(away[2], Math.hypot(away[0], away[1])) / 2;
  return combineRotations(turn, { w: Math.cos(half), x: Math.sin(half), y: 0, z: 0 });
}

/** An emitter at work. */
export class RunningEmitter {
  readonly #options: RunningEmitterOptions;
  #particles: Particle[] = [];
  #released = 0;
  #endSeconds: number;
  /** Of the last release. Absent before the first frame. */
  #last: { seconds: number; origin: Vec3 } | undefined;

  constructor(options: RunningEmitterOptions) {
    this.#options = options;
    this.#endSeconds = options.startSeconds + options.emitter.totalSeconds;
  }

  /** Its particles live on. */
  stop(seconds: number): void {
    this.#endSeconds = Math.min(this.#endSeconds, seconds);
  }

  /** Releases what is due from `frame`, and returns whether anything is left of it. */
  advance(frame: Transform, seconds: number): boolean {
    const { emitter, startSeconds } = this.#options;
    const { intervalUnit, initialParticles } = emitter;
    if (!this.#last) {
      this.#last = { seconds: startSeconds, origin: frame.origin };
      for (let i = 0; i < Math.min(initialParticles, PARTICLES_MAX); i++) this.#release(frame, startSeconds);
    }
    const until = Math.min(seconds, this.#endSeconds);
    if (intervalUnit === 'seconds') {
      const interval = Math.max(INTERVAL_SECONDS_MIN, emitter.interval);
      const first = Math.max(this.#last.seconds + interval, seconds - CATCH_UP_SECONDS);
      for (let due = first; due <= until; due += interval) this.#release(frame, due);
    } else if (seconds === until && magnitude(subtract(frame.origin, this.#last.origin)) > emitter.interval)
      this.#release(frame, seconds);
    this.#expire(seconds);
    return this.#particles.length > 0 || seconds < this.#endSeconds;
  }

  drawnAt({ origin }: Transform, eye: Vec3, seconds: number): DrawnParticle[] {
    const { model, mode, path, spins, follows } = this.#options.emitter;
    const shared = turnsToCamera(mode)
      ? facing(subtract(add(origin, this.#particles[0]?.offset ?? [0, 0, 0]), eye), mode)
      : undefined;
    return this.#particles.map((particle) => {
      const { bornSeconds, lifeSeconds, scales, translucencies } = particle;
      const age = seconds - bornSeconds;
      return {
        model,
        center: add(follows ? origin : particle.frame.origin, displacementOf(particle, path, age)),
        rotation: shared ?? rotationOf(particle, spins, age),
        scale: lerp(scales[0], scales[1], age / lifeSeconds),
        opacity: 1 - lerp(translucencies[0], translucencies[1], age / lifeSeconds),
      };
    });
  }

  #expire(seconds: number): void {
    this.#particles = this.#particles.filter(({ bornSeconds, lifeSeconds }) => seconds - bornSeconds < lifeSeconds);
  }

  #release(frame: Transform, bornSeconds: number): void {
    const { emitter, shift, random } = this.#options;
    const { particlesMax, totalParticles } = emitter;
    const room = Math.min(particlesMax, PARTICLES_MAX);
    this.#last = { seconds: bornSeconds, origin: frame.origin };
    if (this.#particles.length >= room) this.#expire(bornSeconds);
    if (this.#particles.length >= room || this.#released >= totalParticles) return;
    this.#particles.push(createParticle(emitter, { frame, shift, bornSeconds }, random));
    if (++this.#released === totalParticles) this.stop(bornSeconds);
  }
}
