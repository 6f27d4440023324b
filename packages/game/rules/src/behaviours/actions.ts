import type { ActionRun, Mind, PlanAction } from './api.ts';
import { checkAmount, checkFunctions, checkRecord, refuse } from './checks.ts';
import { type Condition, readConditions } from './facts.ts';

/** A planner's action or a thing's offer, checked. */
export interface Action {
  name: string;
  needs: Condition[];
  gives: Condition[];
  costFor(mind: Mind): number;
  run: ActionRun;
}

export function readAction(given: PlanAction, name: string): Action {
  const what = `the action "${name}"`;
  checkRecord(given, `The action "${name}"`);
  checkFunctions(given, ['run'], what);
  const { cost = 1 } = given;
  if (typeof cost !== 'function' && !(typeof cost === 'number' && cost >= 0))
    refuse(`The "cost" of ${what}`, 'a number, 0 or more, or a function that returns one');
  return {
    name,
    needs: readConditions(given.needs, `The "needs" of ${what}`),
    gives: readConditions(given.gives, `The "gives" of ${what}`),
    costFor: typeof cost === 'number' ? () => cost : (mind) => checkAmount(cost.call(given, mind), 'Its result'),
    run: (mind) => given.run?.(mind),
  };
}
