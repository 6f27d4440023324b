// Runs one model's hooks: those of its default script, and those that its animation passes.
import { clipsFor, partFrameOf, type Playback } from '@portalspace/animation';
import {
  add,
  combineRotations,
  type Transform,
  type Hook,
  type Position,
  type Rig,
  rotate,
  times,
  type Vec3,
} from '@portalspace/space';
import type { Effects, Script, SoundChoice } from '@portalspace/space/scene';
import type { Actor } from '../scene.ts';
import { type DrawnParticle, RunningEmitter } from './running-emitter.ts';

/** One of the world's sounds, to be played once. */
export interface SoundCue {
  soundId: number;
  volume: number;
  position?: Position;
}

/** A script is this far along when its model is first seen, so that a portal is in full swirl. */
const HEAD_START_SECONDS = 3;
/** A script's sound that was due longer ago than this is let go. */
const LATE_SECONDS = 0.5;
/** An animation that moves on by more than this at once has jumped, and the hooks before that are let go. */
const STEP_SECONDS_MAX = 3;
/** Keeps a script that calls itself from spinning. */
const CALL_SECONDS_MIN = 1 / 30;
const WAITING_MAX = 256;
const EMITTERS_MAX = 32;

/** One of the sounds of a type, if the dice allow. */
export function chooseSound(sounds: SoundChoice[] = [], random: () => number): SoundCue | undefined {
  const sound = sounds[Math.floor(random() * sounds.length)];
  return sound?.soundId && random() < sound.probability ? { soundId: sound.soundId, volume: sound.volume } : undefined;
}

/** A hook fires as its frame is left. The last clip repeats. */
function hooksPassed(rig: Rig, { motion, seconds: to }: Playback, from: number): Hook[] {
  const clips = clipsFor(rig, motion) ?? [];
  const passed: Hook[] = [];
  let start = 0;
  for (const [index, { count, fps, hooks = [] }] of clips.entries()) {
    if (fps === 0) break;
    const length = count / fps;
    for (const { frame, hook } of hooks) {
      const first = start + (frame + 1) / fps;
      const latest = index < clips.length - 1 ? first : first + length * Math.max(0, Math.floor((to - first) / length));
      if (latest > from && latest <= to) passed.push(hook);
    }
    start += length;
  }
  return passed;
}

/** In the world. A part that the model lacks stands for the whole. */
function frameOf({ model, position: { x, y, z }, rotation, scale, playback }: Actor, part: number): Transform {
  const own = partFrameOf(model.rig, playback, part);
  if (!own) return { origin: [x, y, z], rotation };
  return {
    origin: add([x, y, z], rotate(rotation, times(own.origin, scale))),
    rotation: combineRotations(rotation, own.rotation),
  };
}

export class HookRunner {
  readonly effects: Effects;
  readonly #random: () => number;
  /** Soonest first. */
  readonly #waiting: Script = [];
  #emitters: { running: RunningEmitter; part: number; handle: number }[] = [];
  #played: Playback | undefined;

  constructor(effects: Effects, seconds: number, random: () => number) {
    this.effects = effects;
    this.#random = random;
    this.#call(effects.scriptId, seconds - HEAD_START_SECONDS);
  }

  advance(actor: Actor, eye: Vec3, seconds: number): { particles: DrawnParticle[]; sounds: SoundCue[] } {
    const sounds: SoundCue[] = [];
    const fire = (hook: Hook, at: number): void => {
      const sound = this.#fire(hook, at);
      if (sound && seconds - at < LATE_SECONDS) sounds.push({ ...sound, position: actor.position });
    };
    for (let left = WAITING_MAX; left > 0 && this.#waiting[0]?.seconds <= seconds; left--) {
      const due = this.#waiting.shift()!;
      fire(due.hook, Math.max(due.seconds, seconds - HEAD_START_SECONDS));
    }
    const { motion, seconds: to } = actor.playback;
    const before = this.#played ?? actor.playback;
    const from = before.motion === motion && before.seconds <= to ? before.seconds : (actor.playback.fromSeconds ?? 0);
    for (const hook of hooksPassed(actor.model.rig, actor.playback, Math.max(from, to - STEP_SECONDS_MAX)))
      fire(hook, seconds);
    this.#played = { motion, seconds: to };

    const particles: DrawnParticle[] = [];
    this.#emitters = this.#emitters.filter(({ running, part }) => {
      const frame = frameOf(actor, part);
      const goesOn = running.advance(frame, seconds);
      particles.push(...running.drawnAt(frame, eye, seconds));
      return goesOn;
    });
    return { particles, sounds };
  }

  #call(scriptId: number, seconds: number): void {
    const steps = this.effects.scripts.get(scriptId)?.slice(0, WAITING_MAX - this.#waiting.length) ?? [];
    this.#waiting.push(...steps.map((step) => ({ ...step, seconds: seconds + step.seconds })));
    this.#waiting.sort((a, b) => a.seconds - b.seconds);
  }

  #emit({ emitterId, part, shift, handle, replaces }: Hook & { type: 'startEmitter' }, startSeconds: number): void {
    const emitter = this.effects.emitters.get(emitterId);
    const others = this.#emitters.filter((it) => handle === 0 || it.handle !== handle);
    const isBlocked = !replaces && others.length < this.#emitters.length;
    if (!emitter || isBlocked || others.length === EMITTERS_MAX) return;
    const running = new RunningEmitter({ emitter, shift, startSeconds, random: this.#random });
    this.#emitters = [...others, { running, part, handle }];
  }

  #fire(hook: Hook, seconds: number): SoundCue | undefined {
    if (hook.type === 'sound') {
      const { soundId, volume, probability } = hook;
      return probability === undefined || this.#random() < probability ? { soundId, volume } : undefined;
    }
    if (hook.type === 'soundSet') return chooseSound(this.effects.soundSets.get(hook.setId), this.#random);
    if (hook.type === 'startEmitter') this.#emit(hook, seconds);
    if (hook.type === 'removeEmitter') this.#emitters = this.#emitters.filter((it) => it.handle !== hook.handle);
    if (hook.type === 'stopEmitter') this.#emitters.find((it) => it.handle === hook.handle)?.running.stop(seconds);
    if (hook.type === 'script')
      this.#call(hook.scriptId, seconds + Math.max(CALL_SECONDS_MIN, hook.delaySecondsMax * this.#random() || 0));
    return undefined;
  }
}
