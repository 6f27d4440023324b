import type { AnimationNumber, AnimationParameter, AnimationTree } from '@portalspace/sdk';
import { BitReader, type BitWriter } from './bits.ts';

// The parameters of animation trees, whose changes end a snapshot. protocol/README.md specifies the bits.

const [PLACE_BITS, INDEX_BITS, CODE_BITS] = [20, 6, 14];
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

/** `place` counts the client's entities from 0: its near tier, and then its far one. */
export function writeParameter(out: BitWriter, place: number, index: number, code: number): void {
  out.put(place, PLACE_BITS);
  out.put((index << CODE_BITS) | code, INDEX_BITS + CODE_BITS);
}

/** `entityIds` are by their places. Throws a `RangeError` if the bytes end early. */
export function readParameters(bytes: Uint8Array, entityIds: readonly number[], onParameter: ParameterListener): void {
  for (const bits = new BitReader(bytes); bits.position < 8 * bytes.length;)
    onParameter(entityIds[bits.get(PLACE_BITS)], bits.get(INDEX_BITS), bits.get(CODE_BITS));
}
