import type { AnimationNumber, AnimationParameter, AnimationTree } from '@portalspace/sdk';
import type { BitReader, BitWriter } from './bits.ts';

// The parameters of animation trees, whose changes end a snapshot. protocol/README.md specifies the bits.

const [LENGTH_BITS, INDEX_BITS, CODE_BITS] = [5, 6, 14];
export const PARAMETERS_MAX = 2 ** INDEX_BITS;
/** The code of a trigger that has been fired. Every other code is a value, and 0 is always the default. */
export const FIRED = 2 ** CODE_BITS - 1;

export type ParameterValue = boolean | number | string;
export type ParameterListener = (entityId: number, index: number, code: number) => void;

/** A parameter's index is its place among these. */
export const parameterNamesOf = ({ parameters = {} }: AnimationTree): string[] => Object.keys(parameters).toSorted();

/** A trigger's value is how often it has been fired. */
export function defaultOf(parameter: AnimationParameter): ParameterValue {
  if (typeof parameter !== 'object') return parameter === 'trigger' ? 0 : parameter;
  return 'min' in parameter ? (parameter.default ?? Math.min(parameter.max, Math.max(parameter.min, 0))) : parameter[0];
}

/** The steps in a million of its units: the greatest power of ten at which the codes cover its range. */
function stepsOf({ min, max }: AnimationNumber): number {
  let steps = 1e12;
  while (((max - min) * steps) / 1e6 > FIRED - 3) steps /= 10;
  return steps;
}

const toSteps = (parameter: AnimationNumber, value: number): number => Math.round((value * stepsOf(parameter)) / 1e6);

/** The value must be one that the parameter can have. */
export function codeOfValue(parameter: AnimationParameter, value: ParameterValue): number {
  if (typeof parameter !== 'object') return Number(value !== parameter);
  if (!('min' in parameter)) return parameter.indexOf(value as string);
  return (toSteps(parameter, value as number) - toSteps(parameter, defaultOf(parameter) as number) + FIRED) % FIRED;
}

export function valueOfCode(parameter: AnimationParameter, code: number): ParameterValue {
  if (code === 0 || parameter === 'trigger') return defaultOf(parameter);
  if (typeof parameter === 'boolean') return !parameter;
  if (!('min' in parameter)) return parameter[code] ?? parameter[0];
  const steps = toSteps(parameter, defaultOf(parameter) as number) + code;
  return ((steps > toSteps(parameter, parameter.max) ? steps - FIRED : steps) * 1e6) / stepsOf(parameter);
}

/** From 25 to 56 bits. An id is at least 1, and its highest bit is implied by its length. */
export function writeParameter(out: BitWriter, entityId: number, index: number, code: number): void {
  const length = 31 - Math.clz32(entityId);
  out.put(length, LENGTH_BITS);
  for (let left = length; left > 0; left -= 16) {
    const bits = Math.min(16, left);
    out.put((entityId >>> (left - bits)) & ((1 << bits) - 1), bits);
  }
  out.put((index << CODE_BITS) | code, INDEX_BITS + CODE_BITS);
}

/** Reads to the end of the bits, whose padding is shorter than any change. */
export function readParameters(bits: BitReader, byteLength: number, onParameter: ParameterListener): void {
  while (8 * byteLength - bits.position >= 8) {
    const length = bits.get(LENGTH_BITS);
    const entityId = 2 ** length + (length > 0 ? bits.get(length) : 0);
    onParameter(entityId, bits.get(INDEX_BITS), bits.get(CODE_BITS));
  }
}
