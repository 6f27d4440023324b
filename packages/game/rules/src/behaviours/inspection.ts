// What the inspector shows of an entity's plans, trees and machines.
import type { BehaviourState } from './api.ts';

function* within(states: readonly BehaviourState[]): Generator<BehaviourState> {
  for (const state of states) {
    yield state;
    yield* within(state.children ?? []);
  }
}

/** A title and values for each plan, and for each tree or machine in the entity's list. */
export function sectionsOf(states: readonly BehaviourState[]): [title: string, values: object][] {
  const sections: [string, object][] = [];
  for (const { do: name, goal, steps, facts, assumed, failed, outOfReach } of within(states)) {
    if (name !== 'plan') continue;
    const known = { ...(facts as object), ...(assumed as object) };
    sections.push(['Plan', { wants: goal ?? 'nothing', meansTo: steps, facts: known, failed, outOfReach }]);
  }
  for (const state of states) if (state.children) sections.push([state.do === 'machine' ? 'Machine' : 'Tree', state]);
  return sections.map(([title, values], i) => {
    const before = sections.slice(0, i).filter(([other]) => other === title).length;
    return [before === 0 ? title : `${title} ${before + 1}`, values];
  });
}
