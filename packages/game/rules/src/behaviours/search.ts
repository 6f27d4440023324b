// Finds the cheapest plan by A*, a few steps at a time. A state says which of the conditions that bear on the goal hold.
import { type Condition, holds } from './facts.ts';
import { Heap } from './heap.ts';
import type { Fact, Facts } from './api.ts';

/** About 30 MB. A search that meets more gives up. */
export const STATES_MAX = 200_000;
/** Added to each cost, so that of two plans that cost the same the shorter wins, and free actions are not taken idly. */
const EFFORT = 2 ** -24;
/** Estimates are sums of fractions. They are rounded to this, so that equal ones tie. */
const GRAIN = 2 ** -32;

export interface Choice {
  readonly needs: readonly Condition[];
  readonly gives: readonly Condition[];
  readonly cost: number;
}

/** Sixteen conditions to a character. */
type State = string;

/** A choice, in terms of the conditions' numbers. */
interface Move<Given> {
  choice: Given;
  cost: number;
  needs: number[];
  sets: number[];
  clears: number[];
}

interface Path<Given> {
  state: State;
  cost: number;
  /** Its cost, and the least that the rest can cost. */
  promise: number;
  order: number;
  last: Move<Given> | undefined;
  before: Path<Given> | undefined;
}

const has = (state: State, bit: number): boolean => (state.charCodeAt(bit >> 4) & (1 << (bit & 15))) !== 0;

function hasAll(state: State, bits: number[]): boolean {
  for (const bit of bits) if (!has(state, bit)) return false;
  return true;
}

function after(state: State, { sets, clears }: Pick<Move<unknown>, 'sets' | 'clears'>): State {
  const words: number[] = [];
  for (let i = 0; i < state.length; i++) words.push(state.charCodeAt(i));
  for (const bit of clears) words[bit >> 4] &= ~(1 << (bit & 15));
  for (const bit of sets) words[bit >> 4] |= 1 << (bit & 15);
  return String.fromCharCode(...words);
}

const precedes = <Given>(a: Path<Given>, b: Path<Given>): boolean =>
  (a.promise - b.promise || b.cost - a.cost || a.order - b.order) < 0;

/**
 * A landmark is a condition that every plan must bring about: one of the goal's, or one that all the ways to an unmet
 * landmark need. Each move's cost is shared among the landmarks that it sets, so the sum never overestimates.
 */
function createEstimate(goal: number[], moves: Move<unknown>[], count: number): (state: State) => number {
  const setters = Array.from({ length: count }, (): Move<unknown>[] => []);
  for (const move of moves) for (const bit of move.sets) setters[bit].push(move);
  const landmarks = new Set(goal);
  const earlier: number[][] = [];
  for (const bit of landmarks) {
    earlier[bit] = setters[bit].at(0)?.needs.filter((need) => setters[bit].every((m) => m.needs.includes(need))) ?? [];
    for (const need of earlier[bit]) landmarks.add(need);
  }
  const shareOf = ({ cost, sets }: Move<unknown>): number => cost / sets.filter((bit) => landmarks.has(bit)).length;
  const prices = setters.map((ways, bit) => (landmarks.has(bit) ? Math.min(...ways.map(shareOf)) : 0));
  const countedIn = Array<number>(count).fill(0);
  let round = 0;
  function priceOf(state: State, bits: number[]): number {
    let price = 0;
    for (const bit of bits) {
      if (countedIn[bit] === round || has(state, bit)) continue;
      countedIn[bit] = round;
      price += prices[bit] + priceOf(state, earlier[bit]);
    }
    return price;
  }
  return (state) => (round++, priceOf(state, goal));
}

export class Search<Given extends Choice = Choice> {
  outcome: 'searching' | 'found' | 'none' | 'gaveUp' | 'cancelled' = 'searching';
  readonly #conditions: Condition[] = [];
  /** The number of each condition, by its fact and its value. */
  readonly #bits = new Map<string, Map<Fact, number>>();
  #state: State;
  #plan: Move<Given>[] = [];
  /** It yields how many steps it has just taken. */
  #work: Generator<number, void> | undefined;

  constructor(facts: Facts, want: readonly Condition[], choices: readonly Given[]) {
    const goal = want.map((condition) => this.#bitOf(condition));
    const useful = this.#usefulOf(choices);
    this.#state = this.#stateOf(facts);
    this.#work = this.#search(goal, useful);
  }

  /** What is left of the plan that it has found. */
  get plan(): Given[] {
    return this.#plan.map(({ choice }) => choice);
  }

  /** Whether the facts that bear on the goal are as it takes them to be. */
  fits(facts: Facts): boolean {
    return this.#conditions.every((condition, bit) => holds(facts, condition) === has(this.#state, bit));
  }

  /** Takes the plan's first action as done. */
  advance(): void {
    this.#state = after(this.#state, this.#plan.shift()!);
  }

  /** Goes on for about so many steps, and returns how many it took. A step is one action tried in one state. */
  run(stepsMax: number): number {
    let steps = 0;
    while (this.#work && steps < stepsMax) {
      const { done, value } = this.#work.next();
      if (done) this.#work = undefined;
      else steps += value;
    }
    return steps;
  }

  cancel(): void {
    this.outcome = 'cancelled';
    this.#work = undefined;
  }

  #bitOf(condition: Condition): number {
    const [fact, value] = condition;
    let values = this.#bits.get(fact);
    if (!values) this.#bits.set(fact, (values = new Map()));
    if (!values.has(value)) values.set(value, this.#conditions.push(condition) - 1);
    return values.get(value)!;
  }

  /** Those that give what the goal wants, or what another of them needs. It numbers those conditions as it goes. */
  #usefulOf(choices: readonly Given[]): Given[] {
    const givers = new Map<string, [Fact, Given][]>();
    for (const choice of choices) {
      for (const [fact, value] of choice.gives)
        if (!givers.get(fact)?.push([value, choice])) givers.set(fact, [[value, choice]]);
    }
    const useful = new Set<Given>();
    for (const [fact, wanted] of this.#conditions) {
      for (const [value, choice] of givers.get(fact) ?? []) {
        if (value !== wanted || useful.has(choice)) continue;
        useful.add(choice);
        for (const need of choice.needs) this.#bitOf(need);
      }
    }
    return choices.filter((choice) => useful.has(choice));
  }

  #stateOf(facts: Facts): State {
    const sets: number[] = [];
    this.#conditions.forEach((condition, bit) => holds(facts, condition) && sets.push(bit));
    return after('\0'.repeat((this.#conditions.length + 15) >> 4), { sets, clears: [] });
  }

  #moveOf(choice: Given): Move<Given> {
    const needs = choice.needs.map((need) => this.#bitOf(need));
    const move: Move<Given> = { choice, cost: choice.cost + EFFORT, needs, sets: [], clears: [] };
    for (const [fact, given] of choice.gives)
      this.#bits.get(fact)?.forEach((bit, value) => (value === given ? move.sets : move.clears).push(bit));
    return move;
  }

  /** Those that could be made if nothing were ever undone. That settles most hopeless goals without a search. */
  *#possibleOf(moves: Move<Given>[]): Generator<number, Move<Given>[]> {
    const possible = new Set<Move<Given>>();
    let reached = this.#state;
    for (let before = -1; possible.size > before;) {
      before = possible.size;
      for (const move of moves) {
        if (possible.has(move) || !hasAll(reached, move.needs)) continue;
        possible.add(move);
        reached = after(reached, { sets: move.sets, clears: [] });
      }
      yield moves.length + 1;
    }
    return moves.filter((move) => possible.has(move));
  }

  *#search(goal: number[], choices: Given[]): Generator<number, void> {
    const moves = yield* this.#possibleOf(choices.map((choice) => this.#moveOf(choice)));
    const estimate = createEstimate(goal, moves, this.#conditions.length);
    const costs = new Map<State, number>();
    const open = new Heap<Path<Given>>(precedes);
    let order = 0;
    function reach(state: State, cost: number, last?: Move<Given>, before?: Path<Given>): void {
      if (cost >= (costs.get(state) ?? Infinity)) return;
      costs.set(state, cost);
      const promise = Math.round((cost + estimate(state)) / GRAIN);
      if (promise < Infinity) open.push({ state, cost, promise, order: order++, last, before });
    }

    reach(this.#state, 0);
    for (let path; (path = open.pop());) {
      const { state, cost } = path;
      if (hasAll(state, goal)) {
        for (; path.last; path = path.before!) this.#plan.unshift(path.last);
        return void (this.outcome = 'found');
      }
      if (costs.size > STATES_MAX) return void (this.outcome = 'gaveUp');
      if (cost > costs.get(state)!) continue;
      for (const move of moves) if (hasAll(state, move.needs)) reach(after(state, move), cost + move.cost, move, path);
      yield moves.length;
    }
    this.outcome = 'none';
  }
}
