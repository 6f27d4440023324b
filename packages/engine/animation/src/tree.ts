// A tree as it is run: its names checked, and its defaults filled in.
import { defaultOf } from '@portalspace/protocol';
import type {
  AnimationCondition,
  AnimationLayer,
  AnimationMachine,
  AnimationParameter,
  AnimationState,
  AnimationTransition,
  AnimationTree,
} from '@portalspace/sdk';
import { GAIT_MACHINE } from './default-tree.ts';
import { BLEND_SECONDS } from './playback.ts';

export type Axis = 'speed' | 'direction' | (string & {});

export interface State {
  name: string;
  /** None for a single clip. */
  axes: readonly Axis[];
  clips: readonly { clip: string; at: readonly number[] | undefined; rate: number }[];
  /** A parameter that multiplies its pace. */
  pace: string | undefined;
  /** Whether a gait in it keeps pace with the ground. */
  isPaced: boolean;
  loop: boolean | undefined;
}

export interface Condition {
  parameter: string;
  isTrigger: boolean;
  /** Without these, it is a range. */
  options: readonly unknown[] | undefined;
  above: number;
  below: number;
}

export interface Exit {
  to: State;
  conditions: readonly Condition[];
  after: number | undefined;
  seconds: number;
}

export interface Machine {
  start: State;
  states: ReadonlyMap<string, State>;
  /** By the name of the state that they leave. */
  exits: ReadonlyMap<string, readonly Exit[]>;
}

export type TreeLayer = Machine & Pick<AnimationLayer, 'mask' | 'additive' | 'weight'>;

export interface ClipEvent {
  name: string;
  clip: string;
  at: number;
}

export interface Tree {
  data: AnimationTree;
  base: Machine;
  layers: readonly TreeLayer[];
  defaults: ReadonlyMap<string, boolean | number | string>;
  triggers: readonly string[];
  /** Every clip that it names. */
  clips: readonly string[];
  /** By clip. */
  events: ReadonlyMap<string, readonly ClipEvent[]>;
}

/** A tree that cannot be run. The message completes "The tree cannot be used: …". */
export class TreeFault extends TypeError {}

const ANY_NUMBER = { min: -Infinity, max: Infinity };
/** Those that the engine sets. `animation` is the trait of that name, and so any text. */
export const ENGINE_PARAMETERS: Readonly<Record<string, AnimationParameter | 'text'>> = {
  speed: ANY_NUMBER,
  direction: ANY_NUMBER,
  rise: ANY_NUMBER,
  gait: Object.keys(GAIT_MACHINE.states),
  animation: 'text',
};
/** These know their place in a blend by speed. */
const TIMED_MOTIONS = ['idle', 'walk', 'run'];

type Declared = ReadonlyMap<string, AnimationParameter | 'text'>;

const listOf = <Item>(given: Item | readonly Item[]): readonly Item[] => [given].flat() as Item[];
const clipsOfState = ({ clips }: State): string[] => clips.map(({ clip }) => clip);
const isNumber = (parameter: unknown): boolean => typeof parameter === 'object' && !Array.isArray(parameter);

function find<Item>(known: ReadonlyMap<string, Item>, kind: string, name: string, where: string): Item {
  if (known.has(name)) return known.get(name)!;
  throw new TreeFault(`${where} names the ${kind} "${name}", which is not among ${[...known.keys()].join(', ')}`);
}

function expectNumber(declared: Declared, name: string, where: string): void {
  const parameter = find(declared, 'parameter', name, where);
  if (!isNumber(parameter) && typeof parameter !== 'boolean')
    throw new TreeFault(`${where} needs a number or a switch, which the parameter "${name}" is not`);
}

function compileState(declared: Declared, name: string, state: AnimationState): State {
  const { clip, blend = [], clips, rate = 1 } = state;
  const where = `the state "${name}"`;
  const axes = listOf(blend);
  if (axes.length > 0 ? !clips || clip !== undefined : clips)
    throw new TreeFault(`${where} must have either a clip, or both blend and clips`);
  if (axes.length === 2 && axes[0] === 'direction')
    throw new TreeFault(`${where} must blend by direction second, as in [speed, direction]`);
  const pace = typeof rate === 'string' ? rate : undefined;
  for (const parameter of axes.concat(pace ?? [])) expectNumber(declared, parameter, where);
  const members = (clips ?? (clip === undefined ? [] : [{ clip }])).map((member) => {
    const at = member.at === undefined ? undefined : listOf(member.at);
    const knowsPlace = axes.join() === 'speed' && TIMED_MOTIONS.includes(member.clip);
    if ((at?.length ?? Number(knowsPlace)) !== axes.length)
      throw new TreeFault(`${where} must say at which ${axes.join(' and ')} the clip "${member.clip}" shows, in "at"`);
    return { clip: member.clip, at, rate: (member.rate ?? 1) * (typeof rate === 'number' ? rate : 1) };
  });
  return { name, axes, clips: members, pace, isPaced: true, loop: state.loop };
}

function fits(parameter: AnimationParameter | 'text', wanted: AnimationCondition): boolean {
  if (parameter === 'trigger') return wanted === true;
  if (typeof parameter === 'boolean') return typeof wanted === 'boolean';
  if (isNumber(parameter)) return typeof wanted === 'number' || isNumber(wanted);
  const isOption = (option: unknown): boolean =>
    typeof option === 'string' && (parameter === 'text' || (parameter as string[]).includes(option));
  return listOf(wanted).every(isOption);
}

function compileCondition(declared: Declared, name: string, wanted: AnimationCondition, where: string): Condition {
  const parameter = find(declared, 'parameter', name, where);
  if (!fits(parameter, wanted)) {
    const options = Array.isArray(parameter) ? `. Its options are ${parameter.join(', ')}` : '';
    throw new TreeFault(`${where} waits for "${name}" to be ${JSON.stringify(wanted)}, which it cannot be${options}`);
  }
  const range = isNumber(wanted) ? (wanted as { above?: number; below?: number }) : undefined;
  return {
    parameter: name,
    isTrigger: parameter === 'trigger',
    options: range ? undefined : listOf(wanted),
    above: range?.above ?? -Infinity,
    below: range?.below ?? Infinity,
  };
}

function compileMachine(declared: Declared, { states: given, start, transitions = [] }: AnimationMachine): Machine {
  const states = new Map(Object.entries(given).map(([name, state]) => [name, compileState(declared, name, state)]));
  const names = [...states.keys()];
  if (start === undefined && names.length !== 1)
    throw new TreeFault(names.length > 0 ? `"start" must name one of ${names.join(', ')}` : '"states" is empty');
  const exits = new Map(names.map((name): [string, Exit[]] => [name, []]));

  function add({ from, to, when = {}, after, seconds = BLEND_SECONDS }: AnimationTransition): void {
    const where = `the transition to "${to}"`;
    const conditions = Object.entries(when).map(([name, wanted]) => compileCondition(declared, name, wanted, where));
    const exit = { to: find(states, 'state', to, 'a transition'), conditions, after, seconds };
    if (conditions.length === 0 && after === undefined) throw new TreeFault(`${where} needs "when" or "after"`);
    // Only a trigger starts a state again. Anything lasting would do so on every step.
    const repeats = conditions.some(({ isTrigger }) => isTrigger);
    for (const name of from === undefined ? names.filter((other) => repeats || other !== to) : listOf(from)) {
      const state = find(states, 'state', name, where);
      exits.get(name)!.push(exit);
      if (conditions.length === 0 && after! <= 1) state.loop ??= false;
    }
  }
  transitions.forEach(add);
  for (const state of states.values()) if (state.axes.length > 0) state.loop ??= true;
  return { start: find(states, 'state', start ?? names[0], '"start"'), states, exits };
}

function compileEvents({ events = {}, sounds = {} }: AnimationTree): Tree['events'] {
  const byClip = Object.entries(events).map(([clip, named]): [string, ClipEvent[]] => [
    clip,
    Object.entries(named).flatMap(([name, times]) => listOf(times).map((at) => ({ name, clip, at }))),
  ]);
  const byName = new Map(byClip.flatMap(([, list]) => list.map((event) => [event.name, event] as const)));
  for (const name of Object.keys(sounds)) find(byName, 'event', name, '"sounds"');
  return new Map(byClip);
}

/** Takes data of the right shape. Throws a `TreeFault` if it names a state or a parameter that it lacks. */
export function compileTree(data: AnimationTree): Tree {
  const { parameters = {}, states, start, transitions, layers = [] } = data;
  const own = Object.entries(parameters);
  for (const [name] of own)
    if (Object.hasOwn(ENGINE_PARAMETERS, name))
      throw new TreeFault(`the engine sets the parameter "${name}", so leave it out or choose another name`);
  if (!states && (start !== undefined || transitions)) throw new TreeFault('"start" and "transitions" need "states"');
  const declared: Declared = new Map([...own, ...Object.entries(ENGINE_PARAMETERS)]);
  const base = compileMachine(declared, states ? { states, start, transitions } : GAIT_MACHINE);
  const upper = layers.map((layer, index): TreeLayer => {
    const { mask, additive, weight } = layer;
    if (typeof weight === 'string') expectNumber(declared, weight, `the weight of layer ${index + 1}`);
    return { ...compileMachine(declared, layer), mask, additive, weight };
  });
  const events = compileEvents(data);
  const clips = new Set([
    ...[base, ...upper].flatMap((machine) => [...machine.states.values()].flatMap(clipsOfState)),
    ...layers.flatMap(({ additive }) => (typeof additive === 'string' ? additive : [])),
    ...events.keys(),
  ]);
  return {
    data,
    base,
    layers: upper,
    defaults: new Map(own.map(([name, parameter]) => [name, defaultOf(parameter)])),
    triggers: own.flatMap(([name, parameter]) => (parameter === 'trigger' ? name : [])),
    clips: [...clips],
    events,
  };
}

/** That of every figure that has been given no other. */
export const DEFAULT_TREE: Tree = compileTree({});
