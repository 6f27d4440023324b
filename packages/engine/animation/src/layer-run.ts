// One layer of one figure: the state that it is in, and those that are still fading.
import { clipsFor, type PoseLayer } from './playback.ts';
import { maskOf } from './anatomy.ts';
import { clamp } from '@portalspace/space';
import { holds, numberOf, type Senses } from './senses.ts';
import { eased, isPlayable, StateRun } from './state-run.ts';
import type { Exit, State, TreeLayer } from './tree.ts';

/** With more states than this fading at once, the faintest is dropped. */
const RUNS_MAX = 4;

export const stateOf = (clip: string | undefined, loop?: boolean): State => ({
  name: clip ?? '',
  axes: [],
  clips: clip === undefined ? [] : [{ clip, at: undefined, rate: 1 }],
  pace: undefined,
  isPaced: false,
  loop,
});

/** Fades from state to state, whoever chooses them. */
export class LayerRun {
  /** As of the last `advance`. */
  readonly shown: PoseLayer = { plays: [], weight: 0, mask: undefined, additive: false };
  /** The current one is last. */
  protected runs: StateRun[] = [];
  #fadeSeconds = 0;

  get current(): StateRun | undefined {
    return this.runs[this.runs.length - 1];
  }

  /** Whether nothing beneath it shows. */
  get covers(): boolean {
    const { weight, mask, additive } = this.shown;
    return weight === 1 && !mask && !additive;
  }

  /** Unless the current state `hasEnded`, the rest of its events never happen. */
  enter(run: StateRun, fadeSeconds: number, hasEnded = false): void {
    const { current } = this;
    if (current) current.isHeard = hasEnded && current.progress < 1;
    if (fadeSeconds === 0 || !current) {
      run.weight = 1;
      this.runs = current?.isHeard ? [Object.assign(current, { weight: 0 })] : [];
    } else if (this.runs.length === RUNS_MAX) {
      const faintest = this.runs.reduce((a, b) => (a.weight <= b.weight ? a : b));
      this.runs.splice(this.runs.indexOf(faintest), 1);
    }
    this.runs.push(run);
    this.#fadeSeconds = fadeSeconds;
  }

  advance(senses: Senses, elapsedSeconds: number): void {
    if (this.runs.length > 1) this.#fade(elapsedSeconds);
    const { plays } = this.shown;
    let count = 0;
    let sum = 0;
    let isWhole = true;
    for (const run of this.runs) {
      run.advance(senses, elapsedSeconds);
      if (run.members.length > 0) sum += run.weight;
      else isWhole &&= run.weight === 0;
    }
    for (const { members, weight } of this.runs) {
      for (const member of members) {
        member.weight = (weight * member.easedShare) / sum;
        if (member.weight > 0) plays[count++] = member;
      }
    }
    if (plays.length !== count) plays.length = count;
    this.shown.weight = isWhole && count > 0 ? 1 : sum;
  }

  listEvents(senses: Senses): void {
    for (const run of this.runs) run.listEvents(senses);
  }

  #fade(elapsedSeconds: number): void {
    const current = this.current!;
    // Those that faded out in the last step have had their last events.
    if (current.weight === 1 && !this.runs.some((run) => run !== current && run.isHeard && run.progress <= 1)) {
      this.runs = [current];
      return;
    }
    current.weight = Math.min(1, current.weight + (elapsedSeconds / this.#fadeSeconds || 0));
    let others = 0;
    for (const run of this.runs) if (run !== current) others += run.weight;
    for (const run of this.runs) if (run !== current && others > 0) run.weight *= (1 - current.weight) / others;
    if (others === 0) current.weight = 1;
  }
}

function canEnter(senses: Senses, { clips }: State): boolean {
  return clips.length === 0 || clips.some(({ clip }) => isPlayable(senses, clip));
}

/** A layer whose states are chosen by its transitions. */
export class MachineRun extends LayerRun {
  readonly #layer: TreeLayer;
  /** What plays where a state has no clip to show. The lowest layer has nothing beneath it. */
  readonly #standIn: string | undefined;
  #weight: number | undefined;

  /**
   * It goes on from the state of the same name in `before`. Without one it starts in the state that its parameters have
   * long since led to, so that whoever sees a figure late sees what the others do.
   */
  constructor(senses: Senses, layer: TreeLayer, { standIn, ageSeconds, before }: MachineStart) {
    super();
    this.#layer = layer;
    this.#standIn = standIn;
    const { mask, additive = false } = layer;
    this.shown.mask = mask && maskOf(senses.rig, mask);
    this.shown.additive =
      typeof additive === 'string'
        ? (isPlayable(senses, additive) && clipsFor(senses.rig, additive)) || true
        : additive;
    const state = before && layer.states.get(before.run.state.name);
    if (state && canEnter(senses, state)) this.enter(this.#begin(senses, state).takeOver(before.run), 0);
    else if (state && before.isSameRig) this.enter(before.run, 0);
    else this.#settle(senses, ageSeconds);
  }

  override advance(senses: Senses, elapsedSeconds: number): void {
    const exit = this.#findExit(senses);
    const current = this.current!;
    if (exit) this.enter(this.#begin(senses, exit.to), exit.seconds, exit.after !== undefined);
    else if (this.#hasGainedClips(senses, current)) {
      const state = this.#layer.states.get(current.state.name)!;
      this.runs[this.runs.length - 1] = this.#begin(senses, state).takeOver(current);
    }
    super.advance(senses, elapsedSeconds);
    const { weight = 1 } = this.#layer;
    const goal = typeof weight === 'number' ? weight : clamp(numberOf(senses, weight), 0, 1);
    this.shown.weight *= this.#weight = eased(this.#weight ?? goal, goal, elapsedSeconds);
  }

  #begin(senses: Senses, state: State): StateRun {
    const run = new StateRun(senses, state);
    if (run.members.length > 0 || this.#standIn === undefined) return run;
    return new StateRun(senses, { ...stateOf(this.#standIn), name: state.name });
  }

  #settle(senses: Senses, ageSeconds: number): void {
    const calm = { ...senses, fired: [] };
    let state: State | undefined = this.#layer.start;
    for (let left = this.#layer.states.size; state && left > 0; left--) {
      this.enter(this.#begin(calm, state).skip(ageSeconds), 0);
      state = this.#findExit(calm)?.to;
    }
  }

  /** A command of a motion table is fetched when it is first asked for. */
  #hasGainedClips(senses: Senses, { state, members }: StateRun): boolean {
    const { clips } = this.#layer.states.get(state.name)!;
    if (clips === state.clips && clips.length === members.length) return false;
    return clips.some(({ clip }) => isPlayable(senses, clip) && !members.some(({ motion }) => motion === clip));
  }

  /** One that leads to a state whose clips the rig lacks is passed over. */
  #findExit(senses: Senses): Exit | undefined {
    const { state, progress } = this.current!;
    for (const exit of this.#layer.exits.get(state.name)!) {
      let applies = exit.after === undefined || progress >= exit.after;
      for (let i = 0; applies && i < exit.conditions.length; i++) applies = holds(senses, exit.conditions[i]);
      if (applies && canEnter(senses, exit.to)) return exit;
    }
    return undefined;
  }
}

interface MachineStart {
  standIn?: string;
  ageSeconds: number;
  before: { run: StateRun; isSameRig: boolean } | undefined;
}
