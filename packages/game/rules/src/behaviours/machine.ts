// The `machine` behaviour: a state machine whose states are lists of behaviours.
import type { Status } from './agent.ts';
import type { BehaviourState, MachineBehaviour, MachineState, Mind, Transition } from './api.ts';
import { checkAmount, checkFunctions, checkList, checkRecord, refuse, savedNumber } from './checks.ts';
import { BehaviourMind } from './leaf.ts';
import { type Actor, type Design, type Designer, loadEach, type Node, Ranking } from './node.ts';

interface StateDesign {
  name: string;
  given: MachineState;
  designs: Design[];
}

/** A state's behaviours are made when it is first entered, so that a `routine` in another moves nothing. */
interface State extends StateDesign {
  ranking: Ranking;
}

class Machine implements Node {
  readonly #actor: Actor;
  readonly #mind: Mind;
  readonly #initial: string;
  readonly #designs: ReadonlyMap<string, StateDesign>;
  readonly #states = new Map<string, State>();
  #state: State | undefined;
  #since = 0;

  constructor(actor: Actor, initial: string, designs: ReadonlyMap<string, StateDesign>) {
    this.#actor = actor;
    this.#mind = new BehaviourMind(actor);
    this.#initial = initial;
    this.#designs = designs;
  }

  /** It takes at most one transition before the state's behaviours and one after, so states that lead to each other cannot hang the tick. */
  step(): Status {
    if (!this.#state) this.#enter(this.#initial);
    this.#move(undefined);
    if (this.#state!.given.final) {
      this.halt(true);
      return 'success';
    }
    const status = this.#state!.ranking.step();
    if (status === 'running') return status;
    return this.#move(status) ? 'running' : 'failure';
  }

  halt(forget: boolean): void {
    if (forget) this.#exit();
    else this.#state?.ranking.halt(false);
  }

  save(): BehaviourState {
    const state = this.#state;
    return { do: 'machine', ...(state && { state: state.name, since: this.#since, children: state.ranking.save() }) };
  }

  /** The state is entered, so that whatever its `enter` shows is shown again. */
  load({ state, since, children }: BehaviourState): void {
    if (typeof state !== 'string' || !this.#designs.has(state)) return;
    this.#enter(state);
    this.#since = savedNumber(since) ?? this.#since;
    loadEach(this.#state!.ranking.nodes, children);
  }

  #move(ending: Status | undefined): boolean {
    const { name, given } = this.#state!;
    const seconds = this.#actor.services.ctx.time.seconds - this.#since;
    const applies = (transition: Transition): boolean =>
      transition.on === ending &&
      seconds >= (transition.after ?? 0) &&
      (!transition.when || Boolean(this.#call(() => transition.when!(this.#mind), 'A "when"', name)));
    const taken = given.transitions?.find(applies);
    if (!taken) return false;
    this.#exit();
    this.#enter(taken.to);
    return true;
  }

  #enter(name: string): void {
    const design = this.#designs.get(name)!;
    this.#state = this.#states.get(name) ?? { ...design, ranking: new Ranking(this.#actor, design.designs) };
    this.#states.set(name, this.#state);
    this.#since = this.#actor.services.ctx.time.seconds;
    this.#call(() => design.given.enter?.(this.#mind), 'The "enter"', name);
  }

  #exit(): void {
    const state = this.#state;
    if (!state) return;
    this.#state = undefined;
    state.ranking.halt(true);
    this.#call(() => state.given.exit?.(this.#mind), 'The "exit"', state.name);
  }

  #call(code: () => unknown, what: string, state: string): unknown {
    const { services, owner, entity } = this.#actor;
    try {
      return code();
    } catch (error) {
      if (entity.exists) services.faults.threw(owner, `${what} of the state "${state}"`, error);
      return false;
    }
  }
}

export function machine({ initial, states }: MachineBehaviour, designOf: Designer): Design {
  checkRecord(states, 'The "states" of a machine');
  function checkName(name: string, what: string): void {
    if (Object.hasOwn(states, name)) return;
    throw new TypeError(`${what} "${name}", and there is no such state. There are: ${Object.keys(states).join(', ')}.`);
  }
  function read([name, given]: [string, MachineState]): [string, StateDesign] {
    const what = `the state "${name}"`;
    checkRecord(given, `The state "${name}"`);
    checkFunctions(given, ['enter', 'exit'], what);
    for (const transition of checkList(given.transitions ?? [], `The "transitions" of ${what}`)) {
      checkRecord(transition, `A transition of ${what}`);
      checkName(transition.to, `The state "${name}" leads to`);
      checkFunctions(transition, ['when'], `a transition of ${what}`);
      checkAmount(transition.after ?? 0, `The "after" of a transition of ${what}`);
      if (![undefined, 'success', 'failure'].includes(transition.on))
        refuse(`The "on" of a transition of ${what}`, '"success" or "failure"');
    }
    const designs = checkList(given.behaviours ?? [], `The "behaviours" of ${what}`).map(designOf);
    return [name, { name, given, designs }];
  }
  checkName(initial, 'The "initial" of a machine is');
  const designs = new Map(Object.entries(states).map(read));
  return (actor) => new Machine(actor, initial, designs);
}
