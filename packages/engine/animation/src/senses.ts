// What a tree's conditions and blends read: the parameters that plugins set, and those that the engine does.
import type { AnimationValues } from '@portalspace/sdk';
import type { Rig } from '@portalspace/space';
import type { ClipEvent, Condition, Tree } from './tree.ts';

/** What a figure is doing at one step. */
export interface Situation {
  /** Whether the rig has a motion yet. */
  canPlay(motion: string): boolean;
  gait: string;
  /** Over the ground, in the model's own metres a second. */
  speed: number;
  /** The way that it moves, in degrees to the right of its front, from −180 to 180. Default 0. */
  direction?: number;
  /** Upwards, in the model's own metres a second. Default 0. */
  rise?: number;
  /** Plays in place of the lowest layer. */
  lasting: string | undefined;
  /** One that is left out has its default. A trigger fires when its number grows. */
  parameters?: AnimationValues;
  /** How far the clock has moved since the last step. */
  elapsedSeconds: number;
}

/** What the states of one figure share. */
export interface Senses {
  rig: Rig;
  tree: Tree;
  now: Situation;
  /** The triggers that have been fired since the last step. */
  fired: string[];
  /** The events of this step so far. */
  events: ClipEvent[];
}

export function valueOf({ tree, now }: Senses, name: string): boolean | number | string | undefined {
  if (name === 'gait') return now.gait;
  if (name === 'speed') return now.speed;
  if (name === 'direction' || name === 'rise') return now[name] ?? 0;
  if (name === 'animation') return now.lasting ?? '';
  return now.parameters && Object.hasOwn(now.parameters, name) ? now.parameters[name] : tree.defaults.get(name);
}

/** A switch counts as 0 or 1. */
export const numberOf = (senses: Senses, name: string): number => Number(valueOf(senses, name)) || 0;

export function holds(senses: Senses, { parameter, isTrigger, options, above, below }: Condition): boolean {
  if (isTrigger) return senses.fired.includes(parameter);
  if (options) return options.includes(valueOf(senses, parameter));
  const value = numberOf(senses, parameter);
  return value > above && value < below;
}
