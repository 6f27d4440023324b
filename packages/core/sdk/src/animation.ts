import type { Sound } from './traits.ts';

/**
 * What a plugin can set on a figure. `true` or `false` is a switch with that default, a list is a choice whose first
 * option is the default, and a `trigger` is fired.
 */
export type AnimationParameter = boolean | 'trigger' | readonly string[] | AnimationNumber;

/** A parameter that is a number. It is rounded to a power of ten that leaves over 1,600 steps in its range. */
export interface AnimationNumber {
  min: number;
  max: number;
  /** Default 0, or the nearest to that. */
  default?: number;
}

/** The values of a figure's parameters, by name. */
export type AnimationValues = Readonly<Record<string, boolean | number | string>>;

/** A value, any of several options, or a range. A trigger that has just been fired is `true`. */
export type AnimationCondition = boolean | number | string | readonly string[] | { above?: number; below?: number };

export interface BlendedClip {
  clip: string;
  /** The values at which it shows alone. In a blend by `speed`, the motions `idle`, `walk` and `run` know their own. */
  at?: number | readonly [number, number];
  /** Default 1. A negative one plays it backwards. */
  rate?: number;
}

/** One `clip`, or a `blend` of `clips`. With neither, the layers beneath it show. */
export interface AnimationState {
  /** A motion, such as `walk`, or the name of a clip. */
  clip?: string;
  /** One or two parameters that are numbers, such as `speed` or `[speed, direction]`. */
  blend?: string | readonly [string, string];
  clips?: readonly BlendedClip[];
  /** Multiplies the pace: a number, or a parameter's name. A negative number plays it backwards. */
  rate?: number | string;
  /** Whether it repeats or holds its last pose. By default a blend repeats, and so does a clip that ends as it began. */
  loop?: boolean;
}

/** Of those that apply, the first is taken. */
export interface AnimationTransition {
  /** Default: every other state. */
  from?: string | readonly string[];
  to: string;
  /** All of these must hold, by parameter. */
  when?: Readonly<Record<string, AnimationCondition>>;
  /** It waits until the state has played so many times: 1 is its end. */
  after?: number;
  /** How long the one fades into the other. Default 0.18. */
  seconds?: number;
}

export interface AnimationMachine {
  states: Readonly<Record<string, AnimationState>>;
  /** Needed if there are several states. */
  start?: string;
  transitions?: readonly AnimationTransition[];
}

/** A state machine whose pose is laid over what is beneath it. */
export interface AnimationLayer extends AnimationMachine {
  /** Humanoid bones such as `rightUpperArm`, or names of nodes. It moves these and all that hangs from them. Default: all. */
  mask?: readonly string[];
  /** Adds how its clips differ from their own first pose, or from that of the clip with this name. */
  additive?: boolean | string;
  /** From 0 to 1, or a parameter's name. Default 1. */
  weight?: number | string;
}

/** How a figure moves. Without `states` of its own, it stands, walks and swims as any figure does. */
export interface AnimationTree extends Partial<AnimationMachine> {
  /** Every tree also has `speed`, `direction`, `rise`, `gait` and `animation`, which the engine sets. */
  parameters?: Readonly<Record<string, AnimationParameter>>;
  /** Lowest first. */
  layers?: readonly AnimationLayer[];
  /** By clip and then by name, when each happens, from 0 at the clip's start to 1 at its end: `{ attack: { hit: 0.4 } }`. */
  events?: Readonly<Record<string, Readonly<Record<string, number | readonly number[]>>>>;
  /** What pages play at an event, by its name. */
  sounds?: Readonly<Record<string, Sound>>;
  /** How it turns to its `lookAt` trait: up to so many `degrees` aside (default 75), shared among these `bones`. */
  look?: { degrees?: number; bones?: Readonly<Record<string, number>> };
}

export interface AnimateOptions {
  /** The clip's root moves the entity, which walls stop. Its own keys or walk do nothing until the clip has ended. */
  rootMotion?: boolean;
}

/** `ctx.animations` */
export interface Animations {
  /** Gives a tree a name, for the `animationTree` trait. Throws for a fault in it. Returns a function that removes it. */
  add(name: string, tree: AnimationTree): () => void;
  /** The same from a YAML or JSON file, which is read again when it is saved. A fault is logged, and the last good tree stays. */
  load(name: string, path: string): Promise<void>;
}
