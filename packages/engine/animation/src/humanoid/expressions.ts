// From what is asked of a face to the weights of its morph targets, by the rules of VRM 1.0.
import { clamp, type ExpressionKind, type Figure, mixBits, POSE_FLOATS } from '@portalspace/space';

/** Weights by name. */
export type Weights = ReadonlyMap<string, number>;

const KINDS = new Map<string, ExpressionKind>([
  ...['blink', 'blinkLeft', 'blinkRight'].map((name) => [name, 'blink'] as const),
  ...['aa', 'ih', 'ou', 'ee', 'oh'].map((name) => [name, 'mouth'] as const),
  ...['lookUp', 'lookDown', 'lookLeft', 'lookRight'].map((name) => [name, 'lookAt'] as const),
]);
/** There is one blink at some moment in each period. */
const BLINK = { periodSeconds: 4, seconds: 0.2 };

/** How far the eyes are shut at this moment. Figures with different seeds blink at different times. */
export function blinkAt(seconds: number, seed: number): number {
  const period = Math.floor(seconds / BLINK.periodSeconds);
  const share = (mixBits(mixBits(seed) + period) >>> 0) / 0x100000000;
  const start = period * BLINK.periodSeconds + share * (BLINK.periodSeconds - BLINK.seconds);
  return clamp(1.4 * (1 - Math.abs((2 * (seconds - start)) / BLINK.seconds - 1)), 0, 1);
}

export interface FaceInput {
  /** It has the dials that clips have moved. */
  pose: ArrayLike<number>;
  /** What a plugin has set, each with how far it has taken over from the clips, from 0 to 1. */
  asked: ReadonlyMap<string, { weight: number; share: number }>;
  /** Blinking and the gaze. They add to the rest. */
  reflexes: Weights;
}

/** What to add to each target's saved weight. Nothing if the model shows as it was saved. */
export function morphWeightsOf(
  { morphTargets = [], expressions = [] }: Figure,
  { pose, asked, reflexes }: FaceInput,
): Float32Array | undefined {
  function withAsked(name: string, played: number): number {
    const given = asked.get(name);
    return given ? played + given.share * (given.weight - played) : played;
  }
  const weights = Float32Array.from(morphTargets, ({ name, saved, part }) => {
    const played = part === undefined ? saved : pose[part * POSE_FLOATS];
    // An expression that has a target's name stands for it.
    const isShadowed = asked.has(name) && expressions.some((expression) => expression.name === name);
    return (isShadowed ? played : withAsked(name, played)) - saved;
  });
  const outputs = expressions.map(({ name, part, isBinary }) => {
    const value = clamp(withAsked(name, pose[part * POSE_FLOATS]) + (reflexes.get(name) ?? 0), 0, 1);
    return isBinary ? Number(value > 0.5) : value;
  });
  const heldBack = { blink: 0, mouth: 0, lookAt: 0 };
  expressions.forEach(({ name, overrides }, i) => {
    if (outputs[i] === 0) return;
    for (const [kind, how] of Object.entries(overrides))
      if (kind !== KINDS.get(name)) heldBack[kind as ExpressionKind] += how === 'block' ? 1 : outputs[i];
  });
  expressions.forEach(({ name, isBinary, binds }, i) => {
    const kind = KINDS.get(name);
    const held = kind ? Math.min(1, heldBack[kind]) : 0;
    const output = outputs[i] * (isBinary && held > 0 ? 0 : 1 - held);
    for (const { target, weight } of binds) weights[target] += output * weight;
  });
  return weights.some((weight) => Math.abs(weight) > 1e-4) ? weights : undefined;
}
