// The nodes of behaviour trees.
import type { Status } from './agent.ts';
import { checkAmount, checkFunction, checkList, refuse, savedNumber } from './checks.ts';
import type { Errand, Task } from './errands.ts';
import { BehaviourMind } from './leaf.ts';
import type { TreeBehaviour } from './api.ts';
import { type Actor, type Design, type Designer, loadEach, type Node, Ranking } from './node.ts';
import { readReach } from './offers.ts';
import { Setbacks } from './setbacks.ts';

type Given<Name> = Extract<TreeBehaviour, { do: Name }>;
/** What a node remembers, by name. */
type Memory = Record<string, number | undefined>;

const childrenOf = (given: Given<'sequence' | 'selector' | 'parallel'>, designOf: Designer): Design[] =>
  checkList(given.children, `The "children" of a ${given.do}`).map(designOf);
const secondsOf = (given: Given<'timeout' | 'cooldown' | 'wait'>): number =>
  Math.min(Number.MAX_SAFE_INTEGER, checkAmount(given.seconds, `The "seconds" of a ${given.do}`));

/** When it ends, it halts its children and forgets all that it remembers, except under the key `lasting`. */
function branch(name: string, children: readonly Node[], step: (memory: Memory) => Status, lasting?: string): Node {
  let memory: Memory = {};
  function halt(forget: boolean): void {
    for (const child of children) child.halt(forget);
    if (forget) memory = lasting === undefined || memory[lasting] === undefined ? {} : { [lasting]: memory[lasting] };
  }
  return {
    step() {
      const status = step(memory);
      if (status !== 'running') halt(true);
      return status;
    },
    halt,
    save: () => ({ do: name, ...memory, ...(children.length > 0 && { children: children.map((one) => one.save()) }) }),
    load(state) {
      const numbers = Object.entries(state).filter(([, value]) => savedNumber(value) !== undefined);
      memory = Object.fromEntries(numbers) as Memory;
      loadEach(children, state.children);
    },
  };
}

/** A node with one child. */
function around(
  given: Extract<TreeBehaviour, { child: unknown }>,
  designOf: Designer,
  create: (child: Node, actor: Actor) => (memory: Memory) => Status,
  lasting?: string,
): Design {
  if (!given.child) refuse(`The "child" of a ${given.do}`, 'a behaviour');
  const design = designOf(given.child);
  return (actor) => {
    const child = design(actor);
    return branch(given.do, [child], create(child, actor), lasting);
  };
}

function sequence(given: Given<'sequence'>, designOf: Designer): Design {
  const designs = childrenOf(given, designOf);
  return (actor) => {
    const children = designs.map((design) => design(actor));
    return branch('sequence', children, (memory) => {
      if (memory.at === undefined || !(memory.at in children)) memory.at = 0;
      for (; memory.at < children.length; memory.at++) {
        const status = children[memory.at].step();
        if (status !== 'success') return status;
      }
      return 'success';
    });
  };
}

function selector(given: Given<'selector'>, designOf: Designer): Design {
  const designs = childrenOf(given, designOf);
  return (actor) => {
    const ranking = new Ranking(actor, designs, { stopsAtSuccess: true });
    return branch('selector', ranking.nodes, () => ranking.step());
  };
}

function parallel(given: Given<'parallel'>, designOf: Designer): Design {
  const designs = childrenOf(given, designOf);
  return (actor) => {
    const children = designs.map((design) => design(actor));
    return branch('parallel', children, (memory) => {
      let result: Status = 'success';
      for (const [i, child] of children.entries()) {
        const status = memory[`done${i}`] ? 'success' : child.step();
        if (status === 'failure' || (status === 'success' && given.race)) return status;
        if (status === 'success') memory[`done${i}`] = 1;
        else result = 'running';
      }
      return result;
    });
  };
}

/** A check that throws is reported, and does not hold. */
function createCheck(given: Given<'condition' | 'guard'>, actor: Actor): () => boolean {
  const mind = new BehaviourMind(actor);
  return () => {
    try {
      return Boolean(given.check(mind));
    } catch (error) {
      actor.services.faults.threw(actor.owner, `The "check" of a ${given.do}`, error);
      return false;
    }
  };
}

function condition(given: Given<'condition'>): Design {
  checkFunction(given, 'check', 'a condition');
  return (actor) => {
    const holds = createCheck(given, actor);
    return branch('condition', [], () => (holds() ? 'success' : 'failure'));
  };
}

function guard(given: Given<'guard'>, designOf: Designer): Design {
  checkFunction(given, 'check', 'a guard');
  return around(given, designOf, (child, actor) => {
    const holds = createCheck(given, actor);
    return () => (holds() ? child.step() : 'failure');
  });
}

const INVERSE = { running: 'running', success: 'failure', failure: 'success' } as const;
const invert = (given: Given<'invert'>, designOf: Designer): Design =>
  around(given, designOf, (child) => () => INVERSE[child.step()]);

/** At most one round ends in a turn, so a child that takes no time cannot hang the tick. */
function repeat(given: Given<'repeat'>, designOf: Designer): Design {
  const times = checkAmount(given.times ?? Infinity, 'The "times" of a repeat');
  return around(given, designOf, (child) => (memory) => {
    if ((memory.rounds ??= 0) >= times) return 'success';
    const status = child.step();
    return status === 'success' && ++memory.rounds < times ? 'running' : status;
  });
}

function timeout(given: Given<'timeout'>, designOf: Designer): Design {
  const seconds = secondsOf(given);
  return around(given, designOf, (child, { services: { ctx } }) => (memory) => {
    memory.until ??= ctx.time.seconds + seconds;
    return ctx.time.seconds > memory.until ? 'failure' : child.step();
  });
}

/** A child that fails without having begun starts no pause. */
function cooldown(given: Given<'cooldown'>, designOf: Designer): Design {
  const seconds = secondsOf(given);
  const create =
    (child: Node, { services: { ctx } }: Actor) =>
    (memory: Memory): Status => {
      if (ctx.time.seconds < (memory.until ?? 0)) return 'failure';
      const status = child.step();
      if (status === 'running') memory.begun = 1;
      else if (status === 'success' || memory.begun) memory.until = ctx.time.seconds + seconds;
      return status;
    };
  return around(given, designOf, create, 'until');
}

function wait(given: Given<'wait'>): Design {
  const seconds = secondsOf(given);
  return ({ services: { ctx } }) =>
    branch('wait', [], (memory) => {
      memory.until ??= ctx.time.seconds + seconds;
      return ctx.time.seconds < memory.until ? 'running' : 'success';
    });
}

/** A node that runs one task at a time. `next` gives it, or nothing to fail. */
function errandNode(
  actor: Actor,
  kind: string,
  name: string,
  next: () => Task | undefined,
  ended?: (status: Status) => void,
): Node {
  let errand: Errand | undefined;
  return {
    step() {
      if (!errand) {
        const task = next();
        if (!task) return 'failure';
        if (actor.errands.isStraying(task)) return 'running';
        errand = actor.errands.start(actor, task);
      }
      const status = errand.poll();
      if (status === 'running') return status;
      errand = undefined;
      ended?.(status);
      return status;
    },
    halt(forget) {
      errand?.cutShort();
      if (forget || errand?.wasCutShort) errand = undefined;
    },
    save: () => ({ do: kind, name, running: errand?.status === 'running' }),
    load() {},
  };
}

function action(given: Given<'action'>): Design {
  const name = given.name ?? 'unnamed';
  checkFunction(given, 'run', `the action "${name}"`);
  const task: Task = { name, run: (mind) => given.run(mind) };
  return (actor) => errandNode(actor, 'action', name, () => task);
}

/** A thing that it has failed to use is passed over for a while, as a planner would. */
function use(given: Given<'use'>): Design {
  const { offer } = given;
  if (typeof offer !== 'string') refuse('The "offer" of a use', 'a name, such as "sit"');
  const { range, speed } = readReach(given, 'a use');
  return (actor) => {
    const { offers, ctx } = actor.services;
    const mind = new BehaviourMind(actor);
    const setbacks = new Setbacks();
    let key = '';
    function next(): Task | undefined {
      const found = offers
        .find(offer, mind, range)
        .find(({ listing }) => setbacks.penaltyOf(String(listing.id), ctx.time.seconds) < Infinity);
      key = String(found?.listing.id);
      return found && offers.taskOf(found.listing, speed);
    }
    return errandNode(actor, 'use', offer, next, (status) =>
      status === 'success' ? setbacks.succeeded(key) : setbacks.failed(key, ctx.time.seconds),
    );
  };
}

export const TREE_NODES = {
  sequence,
  selector,
  parallel,
  condition,
  guard,
  invert,
  repeat,
  timeout,
  cooldown,
  wait,
  action,
  use,
};
