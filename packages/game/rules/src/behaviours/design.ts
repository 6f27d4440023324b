// Checks behaviours as plugins give them, and makes each into a design from which an entity's node is built.
import type { Behaviour, PlanBehaviour } from './api.ts';
import { isRecord, refuse } from './checks.ts';
import { attack, chase, flee, returnHome, SIGHT_METERS } from './fighting.ts';
import { Leaf } from './leaf.ts';
import { machine } from './machine.ts';
import type { Design } from './node.ts';
import { idle, patrol, routine, wander } from './peaceful.ts';
import { readPlan } from './plan-design.ts';
import { Plan } from './plan.ts';
import type { BehaviourServices } from './services.ts';
import { TREE_NODES } from './trees.ts';

/** Far more than anyone writes, and it stops a tree that holds itself. */
const DEPTH_MAX = 64;

function plan(given: PlanBehaviour): Design {
  const design = readPlan(given);
  return (actor) => new Plan(actor, design);
}

const LEAVES = { idle, wander, patrol, routine, chase, attack, flee, returnHome };
const NODES = { plan, machine, ...TREE_NODES };

const isIn = <Table extends object>(table: Table, name: string): name is keyof Table & string =>
  Object.hasOwn(table, name);

export const nameOf = (behaviour: Behaviour): string =>
  typeof behaviour === 'function' ? behaviour.name || 'custom' : behaviour.do;

export function designOf(services: BehaviourServices, behaviour: Behaviour, depth = 0): Design {
  if (typeof behaviour === 'function') return (actor) => new Leaf(actor, nameOf(behaviour), behaviour);
  if (!isRecord(behaviour)) refuse('A behaviour', "a function, or an object such as { do: 'wander' }");
  if (depth > DEPTH_MAX) throw new RangeError(`Behaviours are nested over ${DEPTH_MAX} deep, or one holds itself.`);
  const name: string = behaviour.do;
  if (isIn(NODES, name)) return NODES[name](behaviour as never, (child) => designOf(services, child, depth + 1));
  if (!isIn(LEAVES, name))
    throw new TypeError(
      `There is no behaviour "${name}". There are: ${Object.keys({ ...LEAVES, ...NODES }).join(', ')}.`,
    );
  const custom = LEAVES[name](services, behaviour as never);
  return (actor) => new Leaf(actor, name, custom);
}

/** How far off they heed a player. It is unknown if they have checks or timers that need every turn. */
export function senseMetersOf(behaviours: readonly Behaviour[]): number | undefined {
  let meters = 0;
  for (const behaviour of behaviours) {
    if (typeof behaviour === 'function' || !(behaviour.do === 'plan' || isIn(LEAVES, behaviour.do))) return undefined;
    if (behaviour.do === 'chase') meters = Math.max(meters, behaviour.sight ?? SIGHT_METERS);
    if (behaviour.do === 'idle') meters = Math.max(meters, behaviour.notice ?? 0);
  }
  return meters;
}
