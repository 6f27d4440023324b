import { nearestNames } from '@portalspace/common';
import { NAMED_MOTIONS } from '@portalspace/space';
import type { ModelFacts } from './plugin-files.ts';

/** A `motion` is whatever can be played: a named motion, a clip, or a command of a motion table. */
export type NameKind = 'motion' | 'clip' | 'node' | 'expression';

const COMMAND = /^0x[\da-f]{8}$/i;
const NAMES_LISTED_MAX = 12;

const listOf = (names: readonly string[]): string => names.map((name) => JSON.stringify(name)).join(', ');

function adviceOn(name: string, known: readonly string[]): string {
  const nearest = nearestNames(name, known);
  if (nearest.length > 0) return `The nearest ${nearest.length > 1 ? 'names are' : 'name is'} ${listOf(nearest)}.`;
  if (known.length === 0) return 'It has none.';
  const more = known.length > NAMES_LISTED_MAX ? ' and more, which "portalspace model inspect" lists' : '';
  return `It has ${listOf(known.slice(0, NAMES_LISTED_MAX))}${more}.`;
}

/**
 * Completes "The model …", if it has nothing of this name. Only a model from a file has a summary. `borrowed` are the
 * other clips that it can play. The rules ask every model for the named motions, so it is no mistake to lack one.
 */
export function describeLack(
  summary: ModelFacts['summary'] | undefined,
  kind: NameKind,
  name: string,
  borrowed: readonly string[] = [],
): string | undefined {
  if (kind === 'motion' && (NAMED_MOTIONS.some((motion) => motion === name) || (!summary && COMMAND.test(name))))
    return undefined;
  const isPlayed = kind === 'motion' || kind === 'clip';
  if (isPlayed && borrowed.includes(name)) return undefined;
  const lack = `has no ${summary && kind === 'motion' ? 'clip' : kind} ${JSON.stringify(name)}.`;
  if (!summary)
    return `${lack} ${kind === 'motion' ? adviceOn(name, [...NAMED_MOTIONS, ...borrowed]) : `Only a glTF file has ${kind}s.`}`;
  const { nodes, expressions = [], clips, motions } = summary;
  const known = [
    ...new Set(isPlayed ? [...clips, ...Object.keys(motions), ...borrowed] : kind === 'node' ? nodes : expressions),
  ];
  return known.includes(name) ? undefined : `${lack} ${adviceOn(name, known)}`;
}
