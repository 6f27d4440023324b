// Changes to a tree that reach further than one value. Each returns a new tree.
import { ENGINE_PARAMETERS, GAIT_MACHINE } from '@portalspace/animation';
import type {
  AnimationCondition,
  AnimationLayer,
  AnimationParameter,
  AnimationState,
  AnimationTree,
} from '@portalspace/sdk';

export type Parameter = AnimationParameter | 'text';
export type ParameterKind = 'switch' | 'trigger' | 'choice' | 'number' | 'text';

export const listOf = <Item>(given: Item | readonly Item[] | undefined): Item[] =>
  given === undefined ? [] : ([given].flat() as Item[]);
/** As people write a list in a tree: one item stands alone. */
export const fromList = <Item>(items: readonly Item[]): Item | readonly Item[] | undefined =>
  items.length > 1 ? items : items[0];

/** The entry keeps its place. */
export const renamed = <Value>(
  record: Readonly<Record<string, Value>>,
  from: string,
  to: string,
): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name === from ? to : name, value]));

export function freshName(stem: string, taken: readonly string[]): string {
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}${count}`;
  return name;
}

/** The tree's own, and then the engine's. */
export const parametersOf = (tree: AnimationTree): Map<string, Parameter> =>
  new Map([...Object.entries(tree.parameters ?? {}), ...Object.entries(ENGINE_PARAMETERS)]);

export function kindOf(parameter: Parameter): ParameterKind {
  if (typeof parameter === 'string') return parameter;
  return typeof parameter === 'boolean' ? 'switch' : 'min' in parameter ? 'number' : 'choice';
}

/** One that the parameter can meet. */
export function usualCondition(parameter: Parameter): AnimationCondition {
  const kind = kindOf(parameter);
  if (kind === 'choice') return (parameter as string[]).at(-1)!;
  return kind === 'number' ? { above: 0.5 } : kind === 'text' ? 'dead' : true;
}

/** Lowest first. Without states of its own, a tree's lowest layer is the default one. */
export function layersOf({ states, start, transitions, layers = [] }: AnimationTree): AnimationLayer[] {
  return [states ? { states, start, transitions } : GAIT_MACHINE, ...layers];
}

export const withLayer = (tree: AnimationTree, index: number, layer: AnimationLayer): AnimationTree =>
  index === 0 ? { ...tree, ...layer } : { ...tree, layers: tree.layers!.with(index - 1, layer) };

export const startOf = ({ start, states }: AnimationLayer): string | undefined => start ?? Object.keys(states)[0];

export function withStateRenamed(layer: AnimationLayer, from: string, to: string): AnimationLayer {
  const follow = (name: string): string => (name === from ? to : name);
  return {
    ...layer,
    states: renamed(layer.states, from, to),
    start: layer.start && follow(layer.start),
    transitions: layer.transitions?.map((way) => ({
      ...way,
      from: fromList(listOf(way.from).map(follow)),
      to: follow(way.to),
    })),
  };
}

/** The transitions that lead to it, or only from it, go too. */
export function withoutState(layer: AnimationLayer, name: string): AnimationLayer {
  const states = Object.fromEntries(Object.entries(layer.states).filter(([other]) => other !== name));
  const transitions = layer.transitions?.flatMap((way) => {
    const from = fromList(listOf(way.from).filter((other) => other !== name));
    return way.to === name || (way.from !== undefined && from === undefined) ? [] : { ...way, from };
  });
  return { ...layer, states, start: layer.start === name ? Object.keys(states)[0] : layer.start, transitions };
}

export function withParameterRenamed(tree: AnimationTree, from: string, to: string): AnimationTree {
  const follow = <Value>(value: Value): Value => (value === from ? (to as Value) : value);
  const inState = (state: AnimationState): AnimationState => ({
    ...state,
    blend: fromList(listOf(state.blend).map(follow)) as AnimationState['blend'],
    rate: follow(state.rate),
  });
  const inLayer = (layer: AnimationLayer): AnimationLayer => ({
    ...layer,
    states: Object.fromEntries(Object.entries(layer.states).map(([name, state]) => [name, inState(state)])),
    transitions: layer.transitions?.map((way) => ({ ...way, when: way.when && renamed(way.when, from, to) })),
    weight: follow(layer.weight),
  });
  return layersOf(tree).reduce<AnimationTree>(
    (next, layer, index) => (index > 0 || tree.states ? withLayer(next, index, inLayer(layer)) : next),
    { ...tree, parameters: renamed(tree.parameters!, from, to) },
  );
}

/** A blend keeps the clips that it had, each with a value for every axis. Without axes, its first clip plays alone. */
export function withAxes({ clip, clips, ...state }: AnimationState, axes: string[]): AnimationState {
  if (axes.length === 0) return { ...state, blend: undefined, clip: clip ?? clips?.[0].clip };
  const members = clips ?? [{ clip: clip ?? 'idle' }, { clip: clip === 'run' ? 'idle' : 'run' }];
  return {
    ...state,
    blend: fromList(axes) as AnimationState['blend'],
    clips: members.map((member, index) => {
      const at = axes.map((_, axis) => listOf(member.at)[axis] ?? (axis === 0 ? index : 0));
      return { ...member, at: fromList(at) as number | [number, number] };
    }),
  };
}
