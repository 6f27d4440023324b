// What a model can play, with the clips that it borrows. The page works out the same for itself.
import { lenderOf, missingNodeOf, withRepertoire } from '@portalspace/animation/humanoid';
import { type HumanBone, type ModelVariant, type Rig, rigOfPacked } from '@portalspace/space';
import type { ModelFacts } from './plugin-files.ts';

/** The traits that change what a model plays. */
export interface Borrowing {
  clips?: readonly string[];
  motions?: ModelVariant['motions'];
}

/** Past this many ways of dressing one model in clips, they are all worked out afresh. */
const REPERTOIRES_MAX = 256;
/** A rig that lacks more of a humanoid's bones than this is something else, and they are not listed. */
const NEARLY_HUMAN_LACK = 7;

const rigs = new WeakMap<ModelFacts, Rig>();

export function rigOfFacts(facts: ModelFacts): Rig {
  if (!rigs.has(facts)) rigs.set(facts, rigOfPacked(facts.model));
  return rigs.get(facts)!;
}

export const isNearlyHuman = ({ missingBones: { length } }: ModelFacts): boolean =>
  length > 0 && length <= NEARLY_HUMAN_LACK;

export function describeBones(missing: readonly HumanBone[]): string {
  const listed = missing.slice(0, NEARLY_HUMAN_LACK).join(', ');
  const more = missing.length - NEARLY_HUMAN_LACK;
  return missing.length > 1 ? `the bones ${listed}${more > 0 ? ` and ${more} more` : ''}` : `the bone ${listed}`;
}

const whyNotHuman = (missing: readonly HumanBone[] | undefined): string =>
  missing?.length ? `lacks ${describeBones(missing)}` : 'does not stand on two legs';

/**
 * Why a model cannot play a file's clips, and whose fault that is, in words that complete "it …". Nothing if it can. Only
 * a model from a file has `missingBones`.
 */
export function faultInLoan(
  lender: ModelFacts,
  borrower: Rig,
  missingBones: readonly HumanBone[] | undefined,
): { of: 'model' | 'file'; fault: string } | undefined {
  const rig = rigOfFacts(lender);
  if (lender.summary.clips.length === 0) return { of: 'file', fault: 'has no clips' };
  if (lenderOf(rig, borrower)) return undefined;
  if (rig.humanoid) return { of: 'model', fault: whyNotHuman(missingBones) };
  if (borrower.humanoid) return { of: 'file', fault: whyNotHuman(lender.missingBones) };
  return { of: 'file', fault: `moves the node ${JSON.stringify(missingNodeOf(rig, borrower))}, which the model lacks` };
}

/** Gives the same rig for as long as its parts stay the same. */
export class Repertoires {
  readonly #made = new WeakMap<Rig, Map<string, { parts: (Rig | undefined)[]; rig: Rig }>>();

  of(own: Rig, { clips = [], motions }: Borrowing, lenders: Rig[], ours: Rig | undefined): Rig {
    const made = this.#made.get(own) ?? new Map<string, { parts: (Rig | undefined)[]; rig: Rig }>();
    this.#made.set(own, made);
    const [key, parts] = [JSON.stringify([clips, motions]), [ours, ...lenders]];
    const known = made.get(key);
    if (known?.parts.length === parts.length && known.parts.every((part, i) => part === parts[i])) return known.rig;
    if (made.size >= REPERTOIRES_MAX) made.clear();
    const rig = withRepertoire(own, { lenders, chosen: motions, ours });
    made.set(key, { parts, rig });
    return rig;
  }
}
