import type { Vec3 } from './math/shapes.ts';

/** Something that a model does when its animation leaves a frame, or at a step of a script. Ids are its `Effects`' own. */
export type Hook =
  /** Without a `probability` it always plays. */
  | { type: 'sound'; soundId: number; volume: number; probability?: number }
  /** Plays one sound of a set. */
  | { type: 'soundSet'; setId: number }
  /**
   * Starts an emitter on a part, `shift` from its origin. Other hooks name it by its `handle`, unless that is 0. If one
   * with that handle is running, it either `replaces` that or does not start.
   */
  | { type: 'startEmitter'; emitterId: number; part: number; shift: Vec3; handle: number; replaces: boolean }
  /** Its particles live on. */
  | { type: 'stopEmitter'; handle: number }
  /** Its particles vanish. */
  | { type: 'removeEmitter'; handle: number }
  /** Starts a script after a random part of `delaySecondsMax`. */
  | { type: 'script'; scriptId: number; delaySecondsMax: number };
