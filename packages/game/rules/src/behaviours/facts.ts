import { isRecord, refuse } from './checks.ts';
import type { Fact, Facts } from './api.ts';

/** That a fact has a value. */
export type Condition = readonly [fact: string, value: Fact];

export const isFact = (value: unknown): value is Fact =>
  typeof value === 'boolean' || typeof value === 'string' || (typeof value === 'number' && !Number.isNaN(value));

export function readConditions(facts: Facts | undefined, what: string): Condition[] {
  if (facts !== undefined && !isRecord(facts)) refuse(what, 'facts, such as { hasAxe: true }');
  return Object.entries(facts ?? {}).map(([fact, given]) => {
    const value = given ?? false;
    return isFact(value) ? [fact, value] : refuse(`${what} has "${fact}", which`, 'true, false, a number or text');
  });
}

export const factOf = (facts: Facts, fact: string): Fact | undefined =>
  Object.hasOwn(facts, fact) ? (facts[fact] ?? undefined) : undefined;

export function holds(facts: Facts, [fact, value]: Condition): boolean {
  const sensed = factOf(facts, fact);
  return sensed === undefined ? !value : sensed === value;
}

export function allHold(facts: Facts, conditions: readonly Condition[]): boolean {
  for (const condition of conditions) if (!holds(facts, condition)) return false;
  return true;
}

export const describe = (conditions: readonly Condition[]): string =>
  conditions.map(([fact, value]) => `${fact}: ${value}`).join(', ');
