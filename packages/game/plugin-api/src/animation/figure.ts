// The server's side of one entity's tree: its parameters and, if the tree has events, its animator.
import { type Animator, type ClipEvent, stepAnimator, type Tree } from '@portalspace/animation';
import { GAITS, TICK_SECONDS } from '@portalspace/mover';
import { codeOfValue, parameterNamesOf, type ParameterValue, valueOfCode } from '@portalspace/protocol';
import type { AnimationParameter, AnimationValues } from '@portalspace/sdk';
import { type Simulation, velocityOf } from '@portalspace/sim';
import { clamp, headingOf, type Rig, turnBetween } from '@portalspace/space';
import type { EntityState } from '../entities/state.ts';
import { traitOf } from '../entities/style.ts';

/** Completes "The parameter … must be", unless the value is one that it can have. */
function expectationOf(parameter: AnimationParameter, value: ParameterValue): string | undefined {
  if (typeof parameter !== 'object') return typeof value === 'boolean' ? undefined : 'true or false';
  if ('min' in parameter) return typeof value === 'number' ? undefined : 'a number';
  return parameter.includes(value as string) ? undefined : `one of ${parameter.join(', ')}`;
}

export class Figure {
  /** As plugins have set them. A trigger is here until it has been fired. */
  given: AnimationValues = Object.freeze({});
  /** The tree that its parameters were last sent for. */
  tree: Tree | undefined;
  rig: Rig | undefined;
  readonly #state: EntityState;
  readonly #animator: Animator = {};
  /** As pages have them. */
  #values: Record<string, ParameterValue> = {};
  #request: { motion: string; hasRootMotion: boolean; tick: number } | undefined;

  constructor(state: EntityState) {
    this.#state = state;
  }

  /** The state that each layer is in, if its tree is run here. */
  get states(): string[] | undefined {
    return this.#animator.run?.states;
  }

  /** Its parameters for the wire. One whose value does not suit it is reported, and keeps the one that it had. */
  encode(tree: Tree | undefined, warn: (problem: string) => void): { codes: number[]; fired: number[] } {
    const declared = tree?.data.parameters ?? {};
    const names = tree ? parameterNamesOf(tree.data) : [];
    const before = this.#values;
    const fired: number[] = [];
    this.tree = tree;
    this.#values = {};
    const codes = names.map((name, index) => {
      const parameter = declared[name];
      let value = Object.hasOwn(this.given, name) ? this.given[name] : undefined;
      const expected = value !== undefined && expectationOf(parameter, value);
      if (expected) warn(`needs its parameter "${name}" to be ${expected}`);
      if (parameter === 'trigger') {
        if (value === true) fired.push(index);
        this.#values[name] = (Number(before[name]) || 0) + Number(value === true);
        return 0;
      }
      if (expected) value = expectationOf(parameter, before[name]) ? undefined : before[name];
      if (typeof parameter === 'object' && 'min' in parameter && value !== undefined)
        value = clamp(value as number, parameter.min, parameter.max);
      const code = value === undefined ? 0 : codeOfValue(parameter, value);
      this.#values[name] = valueOfCode(parameter, code);
      return code;
    });
    for (const name of tree ? Object.keys(this.given) : [])
      if (!names.includes(name)) warn(`has no parameter "${name}". It has ${names.join(', ') || 'none'}`);
    if (tree?.triggers.some((name) => Object.hasOwn(this.given, name))) {
      const lasting = Object.entries(this.given).filter(([name]) => !tree.triggers.includes(name));
      this.given = Object.freeze(Object.fromEntries(lasting));
    }
    return { codes, fired };
  }

  /** Pages play this motion once, from that tick. */
  play(motion: string, hasRootMotion: boolean, tick: number): void {
    this.#request = { motion, hasRootMotion, tick };
  }

  /** Runs its tree for a tick, as a page would, and returns the events that it passed. */
  step(sim: Simulation): readonly ClipEvent[] {
    const { rig, tree } = this;
    const { id, slot, style } = this.#state;
    if (slot === undefined) return [];
    const { Transform } = sim.components;
    const { x, y, z } = velocityOf(sim, slot);
    const scale = traitOf(style, 'scale');
    const gait = GAITS[Transform.gait[slot]];
    const request = this.#request && this.#request.tick <= sim.tick ? this.#request : undefined;
    if (request) this.#request = undefined;
    stepAnimator(this.#animator, {
      seed: id,
      rig,
      tree,
      canPlay: (motion) => rig !== undefined && Object.hasOwn(rig.motions, motion),
      gait,
      speed: Math.hypot(x, y, gait === 'climb' ? z : 0) / scale,
      direction: x === 0 && y === 0 ? 0 : turnBetween(Transform.heading[slot], headingOf(x, y)),
      rise: z / scale,
      lasting: style.checked.animation,
      parameters: this.#values,
      requested: request?.motion,
      hasRootMotion: request?.hasRootMotion,
      seconds: sim.tick * TICK_SECONDS,
      elapsedSeconds: TICK_SECONDS,
    });
    return this.#animator.events ?? [];
  }
}
