// The `plan` behaviour: it chooses a goal, has a plan found, and carries that out while the facts bear it out.
import type { Action } from './actions.ts';
import type { Status } from './agent.ts';
import type { BehaviourState, Fact, Facts, Mind } from './api.ts';
import { isRecord, refuse } from './checks.ts';
import type { Errand } from './errands.ts';
import { allHold, type Condition, describe, factOf, isFact } from './facts.ts';
import { BehaviourMind } from './leaf.ts';
import type { Actor, Node } from './node.ts';
import type { Listing } from './offers.ts';
import type { Aim, PlanDesign } from './plan-design.ts';
import { type Choice, Search, STATES_MAX } from './search.ts';
import { Setbacks } from './setbacks.ts';

const COST_PER_METER = 0.1;
/** How often it looks whether it has new means for a goal that is out of reach. New facts count at once. */
const RECHECK_SECONDS = 1;

/** An action that is open to the entity now. */
interface Means extends Choice {
  key: string;
  action: Action;
  listing: Listing | undefined;
}

/** A search for one goal, and then the plan that it found. */
interface Attempt {
  search: Search<Means>;
  /** The keys of the means that it had. */
  keys: string;
  /** It had every action, so finding no plan is no passing hindrance. */
  hadAll: boolean;
  recheckAt: number;
}

const keysOf = (means: Means[]): string => means.map(({ key }) => key).join('\n');
const plainFacts = (facts: unknown): Record<string, Fact> =>
  Object.fromEntries(
    Object.entries(isRecord(facts) ? facts : {}).filter(
      (entry): entry is [string, Fact] => isFact(entry[1]) && Math.abs(Number(entry[1]) || 0) < Infinity,
    ),
  );

export class Plan implements Node {
  readonly #actor: Actor;
  readonly #design: PlanDesign;
  readonly #mind: Mind;
  readonly #setbacks = new Setbacks();
  readonly #attempts = new Map<Aim, Attempt>();
  #goal: Aim | undefined;
  /** The names of the actions that are left, with the one that is under way. */
  #steps: string[] = [];
  #doing: { errand: Errand; means: Means } | undefined;
  #facts: Facts = {};
  /** What this plan's actions have given, and `sense` has said nothing of since. */
  #assumed: Condition[] = [];

  constructor(actor: Actor, design: PlanDesign) {
    this.#actor = actor;
    this.#design = design;
    this.#mind = new BehaviourMind(actor);
  }

  step(): Status {
    if (this.#doing && this.#doing.errand.poll() !== 'running') this.#conclude();
    // Only a more urgent goal cuts an action short, since it may use up its own needs as it goes.
    if (this.#doing && this.#goal === this.#design.goals[0]) return 'running';
    const facts = this.#sense();
    if (!facts) return this.#doing ? 'running' : 'failure';
    let status: Status = 'success';
    for (const goal of this.#design.goals) {
      if (this.#doing && goal === this.#goal) return 'running';
      if (!allHold(facts, goal.when) || allHold(facts, goal.want)) {
        this.#drop(goal);
        if (goal !== this.#goal) continue;
        this.#setbacks.forgive();
        this.#pursue(undefined);
        continue;
      }
      const attempt = this.#attemptAt(goal, facts);
      const { outcome } = attempt.search;
      if (outcome === 'found') this.#begin(goal, attempt.search);
      if (outcome === 'searching') this.#actor.blackboard.isStirred = true;
      if (outcome === 'found' || outcome === 'searching') return 'running';
      this.#report(goal, attempt);
      if (goal === this.#goal) this.#pursue(undefined);
      status = 'failure';
    }
    return status;
  }

  halt(forget: boolean): void {
    this.#interrupt();
    this.#dropPlans(undefined);
    if (forget) this.#pursue(undefined);
  }

  save(): BehaviourState {
    const withOutcome = (...outcomes: string[]): string[] =>
      this.#design.goals
        .filter((goal) => outcomes.includes(this.#attempts.get(goal)?.search.outcome ?? ''))
        .map(({ name }) => name);
    const goal = this.#goal?.name ?? withOutcome('searching').at(0);
    return {
      do: 'plan',
      ...(goal !== undefined && { goal }),
      steps: [...this.#steps],
      facts: plainFacts(this.#facts),
      assumed: Object.fromEntries(this.#assumed),
      failed: this.#setbacks.save(),
      outOfReach: withOutcome('none', 'gaveUp'),
    };
  }

  /** The steps are found again from the facts as they are then, which gives the same plan if those are the same. */
  load({ goal, steps, facts, assumed, failed }: BehaviourState): void {
    this.#goal = this.#design.goals.find(({ name }) => name === goal);
    this.#steps = this.#goal && Array.isArray(steps) ? steps.map(String) : [];
    this.#facts = plainFacts(facts);
    this.#assumed = this.#goal ? Object.entries(plainFacts(assumed)) : [];
    this.#setbacks.load(failed);
  }

  #sense(): Facts | undefined {
    try {
      const sensed = (this.#design.sense(this.#mind) ?? {}) as Facts;
      if (!isRecord(sensed) || sensed instanceof Promise) refuse('Its result', 'facts, such as { hasAxe: false }');
      this.#facts = sensed;
      if (this.#assumed.length === 0) return sensed;
      this.#assumed = this.#assumed.filter(([fact]) => factOf(sensed, fact) === undefined);
      return { ...sensed, ...Object.fromEntries(this.#assumed) };
    } catch (error) {
      this.#threw('The "sense" of a plan', error);
      return undefined;
    }
  }

  #threw(what: string, error: unknown): void {
    this.#actor.services.faults.threw(this.#actor.owner, what, error);
  }

  #attemptAt(goal: Aim, facts: Facts): Attempt {
    const { ctx, budget, offers } = this.#actor.services;
    const { seconds } = ctx.time;
    const last = this.#attempts.get(goal);
    const fits = last?.search.fits(facts) === true;
    if (fits && last.search.outcome === 'searching') return last;
    const isFound = last?.search.outcome === 'found';
    if (fits && isFound) {
      const { listing } = last.search.plan[0];
      if (!listing || offers.isFree(listing, this.#mind)) return last;
    }
    if (fits && !isFound && seconds < last.recheckAt) return last;
    const { means, hadAll } = this.#gatherMeans();
    const attempt = { keys: keysOf(means), hadAll, recheckAt: seconds + RECHECK_SECONDS };
    if (fits && !isFound && last.keys === attempt.keys) return Object.assign(last, attempt);
    last?.search.cancel();
    const search = new Search(facts, goal.want, means);
    this.#attempts.set(goal, { ...attempt, search });
    budget.add(search);
    return this.#attempts.get(goal)!;
  }

  #gatherMeans(): { means: Means[]; hadAll: boolean } {
    const { ctx, offers } = this.#actor.services;
    const { seconds } = ctx.time;
    const means: Means[] = [];
    let hadAll = true;
    const add = (key: string, action: Action, listing: Listing | undefined, meters: number): void => {
      const cost = this.#setbacks.penaltyOf(key, seconds) + this.#costOf(action) + COST_PER_METER * meters;
      if (cost < Infinity) means.push({ key, action, listing, needs: action.needs, gives: action.gives, cost });
      else hadAll = false;
    };
    for (const action of this.#design.actions) add(action.name, action, undefined, 0);
    for (const name of this.#design.offers) {
      const found = offers.find(name, this.#mind, this.#design.range);
      if (found.length === 0 && offers.has(name)) hadAll = false;
      for (const { listing, meters } of found) add(`${name} #${listing.id}`, listing.action, listing, meters);
    }
    return { means, hadAll };
  }

  #costOf(action: Action): number {
    try {
      return action.costFor(this.#mind);
    } catch (error) {
      this.#threw(`The "cost" of the action "${action.name}"`, error);
      return Infinity;
    }
  }

  #begin(goal: Aim, search: Search<Means>): void {
    const { errands, services } = this.#actor;
    this.#interrupt();
    this.#dropPlans(goal);
    if (goal !== this.#goal) this.#pursue(goal);
    const { plan } = search;
    const [means] = plan;
    this.#steps = plan.map(({ action }) => action.name);
    const task = means.listing ? services.offers.taskOf(means.listing, this.#design.speed) : means.action;
    if (errands.isStraying(task)) return;
    const errand = errands.start(this.#actor, task);
    this.#doing = { errand, means };
    if (errand.poll() !== 'running') this.#conclude();
  }

  /** Takes stock of an action that has ended by itself. */
  #conclude(): void {
    const { errand, means } = this.#doing!;
    this.#doing = undefined;
    if (errand.status === 'failure') {
      this.#setbacks.failed(means.key, this.#actor.services.ctx.time.seconds);
      return this.#dropPlans(undefined);
    }
    this.#setbacks.succeeded(means.key);
    this.#attempts.get(this.#goal!)?.search.advance();
    this.#steps.shift();
    const kept = this.#assumed.filter(([fact]) => !means.gives.some(([given]) => given === fact));
    this.#assumed = [...kept, ...means.gives];
  }

  #interrupt(): void {
    if (!this.#doing) return;
    this.#doing.errand.cutShort();
    if (!this.#doing.errand.wasCutShort) return this.#conclude();
    this.#doing = undefined;
    // It may have been taken anywhere by the time that it goes on.
    this.#assumed = [];
  }

  #pursue(goal: Aim | undefined): void {
    this.#goal = goal;
    this.#steps = [];
    this.#assumed = [];
  }

  #drop(goal: Aim): void {
    this.#attempts.get(goal)?.search.cancel();
    this.#attempts.delete(goal);
  }

  /** It goes on knowing which goals are out of reach. */
  #dropPlans(kept: Aim | undefined): void {
    for (const [goal, { search }] of this.#attempts)
      if (goal !== kept && (search.outcome === 'found' || search.outcome === 'searching')) this.#drop(goal);
  }

  #report(goal: Aim, { search, hadAll }: Attempt): void {
    const { owner, entity, services } = this.#actor;
    const hasGivenUp = search.outcome === 'gaveUp';
    if (!hasGivenUp && (goal.isOptional || !hadAll)) return;
    const wanted = describe(goal.want);
    const named = `the goal "${goal.name}"${goal.name === wanted ? '' : ` (${wanted})`}`;
    const whose = entity.name || entity.archetype || entity.model;
    const unknown = this.#design.offers.filter((name) => !services.offers.has(name));
    const message = hasGivenUp
      ? `${whose} gave up on ${named} after ${STATES_MAX} states. Split it into smaller goals.`
      : `No series of actions takes ${whose} to ${named}. ` +
        (unknown.length > 0 ? `Nothing offers ${unknown.join(', ')}. ` : '') +
        'Check what they need and give, or mark the goal as optional.';
    services.faults.warn(owner, named, message);
  }
}
