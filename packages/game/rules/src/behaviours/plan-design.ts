import { type Action, readAction } from './actions.ts';
import type { Goal, Mind, PlanBehaviour, Reach } from './api.ts';
import { checkFunctions, checkList, checkRecord, refuse } from './checks.ts';
import { type Condition, describe, readConditions } from './facts.ts';
import { readReach } from './offers.ts';

/** Preparing a search takes time for each, which no budget can put off. */
const ACTIONS_MAX = 2000;

export interface Aim {
  name: string;
  want: Condition[];
  when: Condition[];
  isOptional: boolean;
}

/** A `plan` behaviour, checked. */
export interface PlanDesign extends Required<Reach> {
  sense(mind: Mind): unknown;
  goals: Aim[];
  /** No two have the same name. */
  actions: Action[];
  offers: readonly string[];
}

function readGoal(goal: Goal, index: number): Aim {
  checkRecord(goal, `Goal ${index + 1} of a plan`);
  const what = goal.name === undefined ? `goal ${index + 1}` : `the goal "${goal.name}"`;
  if (goal.want === undefined) refuse(`The "want" of ${what}`, 'facts, such as { hasAxe: true }');
  const want = readConditions(goal.want, `The "want" of ${what}`);
  const when = readConditions(goal.when, `The "when" of ${what}`);
  return { name: goal.name ?? describe(want), want, when, isOptional: goal.optional === true };
}

export function readPlan(plan: PlanBehaviour): PlanDesign {
  checkFunctions(plan, ['sense'], 'a plan');
  const given = checkList(plan.actions ?? [], 'The "actions" of a plan');
  if (given.length > ACTIONS_MAX)
    throw new RangeError(`A plan may have ${ACTIONS_MAX} actions. Split it into several.`);
  const names = new Set<string>();
  const actions = given.map((action, index) => {
    const wanted = action?.name ?? 'action';
    const name = action?.name === undefined || names.has(wanted) ? `${wanted} (${index + 1})` : wanted;
    names.add(name);
    return readAction(action, name);
  });
  const offers = checkList(plan.offers ?? [], 'The "offers" of a plan');
  if (offers.some((name) => typeof name !== 'string')) refuse('The "offers" of a plan', 'names, such as "sit"');
  return {
    ...readReach(plan, 'a plan'),
    sense: (mind) => plan.sense?.(mind),
    goals: checkList(plan.goals, 'The "goals" of a plan').map(readGoal),
    actions,
    offers: [...new Set(offers)],
  };
}
