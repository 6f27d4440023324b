import { findLacks, type Tree } from '@portalspace/animation';
import { nearestNames } from '@portalspace/common';
import { check, type EventBus, type Runner } from '@portalspace/plugin-host';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import type { AnimationEvent, AnimationValues } from '@portalspace/sdk';
import type { Rig } from '@portalspace/space';
import { z } from 'zod';
import type { Engine } from '../engine.ts';
import type { EntityState } from '../entities/state.ts';
import { name as nameSchema } from '../schemas.ts';
import { Figure } from './figure.ts';
import type { Dress, Rigs } from './rigs.ts';
import { RootMotions } from './root-motion.ts';
import type { Trees } from './trees.ts';

/** A model's file may have been saved, so this often each figure asks for its rig again. */
const RIG_PERIOD_TICKS = TICKS_PER_SECOND;
/** Several trees' worth, on one entity. */
const NAMES_MAX = 512;
/** Past this many, the warnings are forgotten, and may be given again. */
const WARNINGS_MAX = 4096;

const valuesSchema = z.record(
  nameSchema,
  z.union([z.boolean(), z.number(), nameSchema], 'expected true, false, a finite number or an option'),
);

interface Needs {
  engine: Engine;
  runner: Runner;
  events: EventBus;
  trees: Trees;
  rigs: Rigs;
}

/** A player or a spawned entity. */
export interface Animated {
  readonly model: string;
}

/** Gives entities their trees' parameters, events and root motion. An entity without a tree costs nothing here. */
export class Figures {
  readonly #needs: Needs;
  readonly #rootMotions: RootMotions;
  readonly #figures = new WeakMap<EntityState, Figure>();
  /** Those that have the `animationTree` trait. */
  readonly #wearers = new Map<EntityState, Animated>();
  /** Those whose tree or model may have changed since the last tick. */
  readonly #unchecked = new Set<EntityState>();
  readonly #checked = new WeakMap<Tree, WeakSet<Rig>>();
  readonly #warned = new Set<string>();

  constructor(needs: Needs) {
    this.#needs = needs;
    this.#rootMotions = new RootMotions(needs.engine, needs.rigs);
    needs.trees.onChange = (name) => {
      for (const [state, entity] of this.#wearers)
        if (state.style.checked.animationTree === name) this.follow(state, entity);
    };
  }

  parametersOf(state: EntityState): AnimationValues {
    return this.#figureOf(state).given;
  }

  /** Returns what undoes it. Pages are told by `publish`. */
  set(state: EntityState, values: AnimationValues): () => void {
    const figure = this.#figureOf(state);
    const before = figure.given;
    const given = { ...before, ...check(valuesSchema, values, 'parameters') };
    if (Object.keys(given).length > NAMES_MAX) throw new RangeError(`An entity may have ${NAMES_MAX} parameters.`);
    figure.given = Object.freeze(given);
    return () => void (figure.given = before);
  }

  /** Call when an entity's traits have been published. */
  follow(state: EntityState, entity: Animated): void {
    const name = state.exists ? state.style.checked.animationTree : undefined;
    if (name === undefined) return void this.#wearers.delete(state);
    const isNew = !this.#wearers.has(state);
    this.#wearers.set(state, entity);
    this.#unchecked.add(state);
    if (isNew || this.#figureOf(state).tree !== this.#needs.trees.get(name)) this.publish(state);
  }

  publish(state: EntityState): void {
    const name = state.style.checked.animationTree;
    if (name === undefined || !this.#wearers.has(state)) return;
    const encoded = this.#figureOf(state).encode(this.#needs.trees.get(name), (problem) => this.#warn(name, problem));
    this.#needs.engine.inbox.push({ type: 'parameters', id: state.id, ...encoded });
  }

  /** Fires the trigger of that name, or else has `send` tell pages to play the motion. */
  animate(state: EntityState, motion: string, send: () => void): void {
    if (!this.#needs.trees.get(state.style.checked.animationTree)?.triggers.includes(motion)) {
      if (this.#wearers.has(state)) this.#figureOf(state).play(motion, false, 0);
      return send();
    }
    this.set(state, { [motion]: true });
    this.publish(state);
  }

  moveByRoot(state: EntityState, { model }: Animated, clip: string, send: (rootTicks?: number) => void): void {
    const { sim } = this.#needs.engine;
    const show = (ticks: number | undefined): void => {
      if (this.#wearers.has(state)) this.#figureOf(state).play(clip, ticks !== undefined, sim.tick + (ticks ?? 0));
      send(ticks);
    };
    const warn = (problem: string): void => this.#warnOnce(`The clip "${clip}" of ${model} ${problem}.`);
    this.#rootMotions.start({ state, model, clip, show, warn });
  }

  stopRoot(state: EntityState): void {
    this.#rootMotions.stop(state);
  }

  /** For the inspector. */
  describe(state: EntityState): object | undefined {
    if (!this.#wearers.has(state)) return undefined;
    const { states, given } = this.#figureOf(state);
    return { tree: state.style.checked.animationTree, ...(states && { states: states.join(', ') }), ...given };
  }

  /** Call once a tick. Until the world's plugins `haveStarted`, a tree may yet be added. */
  update(haveStarted: boolean): void {
    const { engine, runner, events } = this.#needs;
    const { sim } = engine;
    for (const [state, entity] of this.#wearers) {
      if (!state.exists) {
        this.#wearers.delete(state);
        continue;
      }
      const figure = this.#figureOf(state);
      if (this.#unchecked.has(state) || (sim.tick + state.id) % RIG_PERIOD_TICKS === 0)
        this.#check(state, entity, haveStarted);
      if (!figure.tree?.events.size) continue;
      for (const { name, clip } of figure.step(sim)) {
        const event = { entity, name, clip } as AnimationEvent;
        runner.later(() => state.exists && events.queue('animationEvent', event));
      }
    }
    if (this.#unchecked.size > 0) this.#unchecked.clear();
  }

  #figureOf(state: EntityState): Figure {
    let figure = this.#figures.get(state);
    if (!figure) this.#figures.set(state, (figure = new Figure(state)));
    return figure;
  }

  /** Brings a figure's rig up to date, and reports what its tree names and the rig lacks. */
  #check(state: EntityState, { model }: Animated, haveStarted: boolean): void {
    const { engine, trees, rigs } = this.#needs;
    const figure = this.#figureOf(state);
    const { tree } = figure;
    const traits = state.style.checked;
    const name = traits.animationTree!;
    if (!tree) {
      if (haveStarted && !trees.has(name)) this.#warn(name, 'does not exist. Add it with ctx.animations');
      return;
    }
    const dress: Dress = { model, traits: state.dressedStyle.checked, wanted: tree.clips };
    const take = (rig: Rig | undefined): void => {
      if (!rig || state.style.checked !== traits) return;
      figure.rig = rig;
      const checked = this.#checked.get(tree) ?? new WeakSet<Rig>();
      if (!checked.has(rig)) this.#reportLacks(name, tree, model, rig);
      this.#checked.set(tree, checked.add(rig));
    };
    const rig = rigs.peek(dress);
    if (rig) take(rig);
    else engine.track(rigs.load(dress).then(take));
  }

  #reportLacks(name: string, tree: Tree, model: string, rig: Rig): void {
    const { clips, bones } = findLacks(tree, rig);
    const report = (kind: string, lacking: string, known: readonly string[]): void => {
      const [nearest] = nearestNames(lacking, known);
      const advice = nearest === undefined ? '' : `. The nearest name is "${nearest}"`;
      this.#warn(name, `names the ${kind} "${lacking}", which ${model} lacks${advice}`);
    };
    for (const clip of clips) report('clip', clip, Object.keys(rig.motions));
    for (const bone of bones) report('bone', bone, [...Object.keys(rig.humanoid?.bones ?? {}), ...(rig.names ?? [])]);
  }

  #warn(tree: string, problem: string): void {
    this.#warnOnce(`The animation tree ${tree} ${problem}.`, this.#needs.trees.ownerOf(tree));
  }

  #warnOnce(message: string, plugin?: string): void {
    if (this.#warned.has(message)) return;
    if (this.#warned.size >= WARNINGS_MAX) this.#warned.clear();
    this.#warned.add(message);
    this.#needs.engine.log.warn({ plugin }, message);
  }
}
