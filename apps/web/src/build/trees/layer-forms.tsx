// The forms of what is chosen in the graph: a layer, a state or a transition.
import { LAYERS_MAX } from '@portalspace/animation/shape';
import type { AnimationCondition, AnimationLayer, AnimationState, AnimationTransition } from '@portalspace/sdk';
import type { JSX } from 'preact';
import { withValueAt } from '../field-values.ts';
import { Switch } from '../ui/settings.tsx';
import {
  freshName,
  fromList,
  kindOf,
  layersOf,
  listOf,
  type Parameter,
  parametersOf,
  renamed,
  startOf,
  usualCondition,
  withAxes,
  withLayer,
  withoutState,
  withStateRenamed,
} from './changes.ts';
import type { Selection } from './draft.ts';
import { Amount, AmountOrName, Buttons, type Editing, Item, Name, Names, Pick, Text } from './rows.tsx';

interface InLayer extends Editing {
  index: number;
  layer: AnimationLayer;
  /** The parameters that can weigh or pace something. */
  numbers: string[];
  setLayer(layer: AnimationLayer): void;
}

const LOOPS = { repeats: true, 'holds its last pose': false };

export const nameOfLayer = (index: number): string => (index === 0 ? 'Lowest layer' : `Layer ${index}`);

function addState({ index, layer, setLayer, select }: InLayer): void {
  const state = freshName('state', Object.keys(layer.states));
  setLayer({ ...layer, start: startOf(layer) ?? state, states: { ...layer.states, [state]: {} } });
  select({ layer: index, state });
}

/** It waits for the tree's newest parameter, or else for the end of the state that it leaves. */
function addTransition({ tree, index, layer, setLayer, select }: InLayer, way: AnimationTransition): void {
  const newest = Object.entries(tree.parameters ?? {}).at(-1);
  const cause = newest && !way.from ? { when: { [newest[0]]: usualCondition(newest[1]) } } : { after: 1 };
  const { transitions = [] } = layer;
  setLayer({ ...layer, transitions: [...transitions, { ...way, ...cause }] });
  select({ layer: index, transition: transitions.length });
}

function LayerForm(editing: InLayer): JSX.Element {
  const { tree, index, layer, clips, bones, numbers, change, setLayer, select } = editing;
  const { layers = [] } = tree;
  const { additive } = layer;
  function arrange(next: readonly AnimationLayer[], chosen: number): void {
    change({ ...tree, layers: next.length > 0 ? next : undefined });
    select({ layer: chosen });
  }
  const others = layers.toSpliced(index - 1, 1);
  const moveTo = (to: number) => (): void => arrange(others.toSpliced(to - 1, 0, layer), to);
  const addLayer = (): void => arrange([...layers, { start: 'none', states: { none: {} } }], layers.length + 1);
  return (
    <>
      <h3>{nameOfLayer(index)}</h3>
      <Pick
        label="Starts in"
        value={startOf(layer) ?? ''}
        of={Object.keys(layer.states)}
        set={(start) => setLayer({ ...layer, start })}
      />
      {index > 0 && (
        <>
          <Names
            label="Mask"
            placeholder="The whole figure"
            value={layer.mask ?? []}
            of={bones}
            set={(mask) => setLayer({ ...layer, mask: mask.length > 0 ? mask : undefined })}
          />
          <AmountOrName
            label="Weight"
            placeholder="1"
            value={layer.weight}
            of={numbers}
            set={(weight) => setLayer({ ...layer, weight })}
          />
          <Switch
            label="Additive"
            value={Boolean(additive)}
            set={(isOn) => setLayer({ ...layer, additive: isOn || undefined })}
          />
          {additive && (
            <Text
              label="Measured from"
              placeholder="Each clip's first pose"
              value={additive === true ? '' : additive}
              of={clips}
              set={(clip) => setLayer({ ...layer, additive: clip || true })}
            />
          )}
        </>
      )}
      <Buttons of={{ 'Add a state': () => addState(editing), 'Add a layer': layers.length < LAYERS_MAX && addLayer }} />
      {index > 0 && (
        <Buttons
          of={{
            Lower: index > 1 && moveTo(index - 1),
            Raise: index < layers.length && moveTo(index + 1),
            Remove: () => arrange(others, index - 1),
          }}
        />
      )}
      <p class="aside">Click a state or a transition in the graph to change it.</p>
    </>
  );
}

function BlendedClips({
  state,
  clips,
  set,
}: {
  state: AnimationState;
  clips: string[];
  set(state: AnimationState): void;
}): JSX.Element {
  const [axes, members] = [listOf(state.blend), state.clips ?? []];
  const setAt = (path: (string | number)[], value: unknown): void =>
    set(withValueAt(state, ['clips', ...path], value) as AnimationState);
  const next = axes.map((_, axis) =>
    axis === 0 ? Math.max(0, ...members.map(({ at }) => listOf(at)[0] ?? 0)) + 1 : 0,
  );
  return (
    <>
      {members.map(({ clip, at, rate }, index) => (
        <Item key={index} title={`Clip ${index + 1}`} remove={members.length > 1 && (() => setAt([index], undefined))}>
          <Name label="Clip" value={clip} taken={[]} of={clips} set={(name) => setAt([index, 'clip'], name)} />
          {axes.map((name, axis) => {
            const place = (value: number | undefined): unknown =>
              axes.length === 1 ? value : axes.map((_, other) => (other === axis ? value : listOf(at)[other]) ?? 0);
            return (
              <Amount
                key={axis}
                label={`At ${name}`}
                placeholder="Its own"
                value={listOf(at)[axis]}
                set={(value) => setAt([index, 'at'], place(value))}
              />
            );
          })}
          <Amount label="Rate" placeholder="1" value={rate} set={(value) => setAt([index, 'rate'], value)} />
        </Item>
      ))}
      <Buttons of={{ 'Add a clip': () => setAt([members.length], { clip: 'walk', at: fromList(next) }) }} />
    </>
  );
}

function StateForm({ name, ...editing }: InLayer & { name: string }): JSX.Element {
  const { index, layer, clips, numbers, setLayer, select } = editing;
  const [state, names] = [layer.states[name], Object.keys(layer.states)];
  const axes = listOf(state.blend);
  const set = (next: AnimationState): void => setLayer({ ...layer, states: { ...layer.states, [name]: next } });
  function rename(to: string): void {
    setLayer(withStateRenamed(layer, name, to));
    select({ layer: index, state: to });
  }
  return (
    <>
      <h3>State</h3>
      <Name label="Name" value={name} taken={names} set={rename} />
      {axes.length === 0 && (
        <Text
          label="Clip"
          placeholder="None"
          value={state.clip ?? ''}
          of={clips}
          set={(clip) => set({ ...state, clip: clip || undefined })}
        />
      )}
      <Pick
        label="Blend by"
        placeholder="Nothing"
        value={axes[0] ?? ''}
        of={numbers}
        set={(axis) => set(withAxes(state, axis ? [axis, ...axes.slice(1)] : []))}
      />
      {axes.length > 0 && (
        <Pick
          label="And by"
          placeholder="Nothing"
          value={axes[1] ?? ''}
          of={numbers}
          set={(axis) => set(withAxes(state, axis ? [axes[0], axis] : [axes[0]]))}
        />
      )}
      <AmountOrName
        label="Rate"
        placeholder="1"
        value={state.rate}
        of={numbers}
        set={(rate) => set({ ...state, rate })}
      />
      <Pick
        label="At its end"
        placeholder="as suits the clip"
        value={Object.entries(LOOPS).find(([, loop]) => loop === state.loop)?.[0] ?? ''}
        of={Object.keys(LOOPS)}
        set={(words) => set({ ...state, loop: LOOPS[words as keyof typeof LOOPS] })}
      />
      {state.clips && <BlendedClips {...{ state, clips, set }} />}
      <Buttons
        of={{
          'Add a way in': () => addTransition(editing, { to: name }),
          'Add a way out': () =>
            addTransition(editing, { from: name, to: names.find((other) => other !== name) ?? name }),
          'Add a state': () => addState(editing),
          Remove: names.length > 1 && (() => setLayer(withoutState(layer, name))),
        }}
      />
    </>
  );
}

interface ConditionProps {
  parameter: Parameter | undefined;
  wanted: AnimationCondition;
  set(wanted: AnimationCondition): void;
}

function ConditionFields({ parameter, wanted, set }: ConditionProps): JSX.Element | null {
  const kind = parameter === undefined ? undefined : kindOf(parameter);
  if (kind === 'switch') return <Switch label="Is on" value={wanted === true} set={set} />;
  if (kind === 'choice' || kind === 'text') {
    const options = listOf<unknown>(wanted).filter((option) => typeof option === 'string');
    return (
      <Names
        label="Is any of"
        value={options}
        of={Array.isArray(parameter) ? parameter : undefined}
        set={(names) => set(fromList(names) ?? (kind === 'text' ? '' : []))}
      />
    );
  }
  if (kind !== 'number') return null;
  const range = wanted.constructor === Object ? (wanted as { above?: number; below?: number }) : {};
  return (
    <>
      <Amount label="Above" value={range.above} set={(above) => set({ ...range, above })} />
      <Amount label="Below" value={range.below} set={(below) => set({ ...range, below })} />
      <Amount
        label="Or exactly"
        value={typeof wanted === 'number' ? wanted : undefined}
        set={(value) => set(value ?? {})}
      />
    </>
  );
}

function TransitionForm({ at, tree, index, layer, setLayer, select }: InLayer & { at: number }): JSX.Element {
  const [ways, names, parameters] = [layer.transitions!, Object.keys(layer.states), parametersOf(tree)];
  const way = ways[at];
  const { when = {} } = way;
  const unused = [...parameters.keys()].filter((name) => !Object.hasOwn(when, name));
  const set = (change: Partial<AnimationTransition>): void =>
    setLayer({ ...layer, transitions: ways.with(at, { ...way, ...change }) });
  function setWhen(conditions: object, name: string, wanted: AnimationCondition | undefined): void {
    const next = withValueAt(conditions, [name], wanted) as typeof when;
    set({ when: Object.keys(next).length > 0 ? next : undefined });
  }
  const usual = (name: string): AnimationCondition => usualCondition(parameters.get(name)!);
  const moveTo = (to: number | undefined) => (): void => {
    const others = ways.toSpliced(at, 1);
    setLayer({ ...layer, transitions: to === undefined ? others : others.toSpliced(to, 0, way) });
    select({ layer: index, transition: to });
  };
  return (
    <>
      <h3>
        Transition {at + 1} of {ways.length}
      </h3>
      <Names
        label="From"
        placeholder="Any state"
        value={listOf(way.from)}
        of={names}
        set={(from) => set({ from: fromList(from) })}
      />
      <Pick label="To" value={way.to} of={names} set={(to) => set({ to })} />
      <Amount label="After" placeholder="So many plays" value={way.after} set={(after) => set({ after })} />
      <Amount label="Fade" placeholder="0.18 seconds" value={way.seconds} set={(seconds) => set({ seconds })} />
      {Object.entries(when).map(([name, wanted], place) => (
        <Item key={place} title={place === 0 ? 'When' : 'And when'} remove={() => setWhen(when, name, undefined)}>
          <Pick
            label="Parameter"
            value={name}
            of={unused}
            set={(to) => setWhen(renamed(when, name, to), to, usual(to))}
          />
          <ConditionFields parameter={parameters.get(name)} wanted={wanted} set={(next) => setWhen(when, name, next)} />
        </Item>
      ))}
      <Buttons of={{ 'Add a condition': unused.length > 0 && (() => setWhen(when, unused[0], usual(unused[0]))) }} />
      <Buttons
        of={{
          Earlier: at > 0 && moveTo(at - 1),
          Later: at < ways.length - 1 && moveTo(at + 1),
          Remove: moveTo(undefined),
        }}
      />
      <p class="aside">Of the transitions that apply, the earliest is taken.</p>
    </>
  );
}

/** What was chosen may have gone, and then its layer shows, or the lowest. */
export function SelectionForm({ selection, ...editing }: Editing & { selection: Selection }): JSX.Element {
  const { tree, change } = editing;
  const { state, transition } = selection;
  const layers = layersOf(tree);
  const index = selection.layer < layers.length ? selection.layer : 0;
  const layer = layers[index];
  const numbers = [...parametersOf(tree)].flatMap(([name, parameter]) =>
    ['number', 'switch'].includes(kindOf(parameter)) ? name : [],
  );
  const inLayer: InLayer = {
    ...editing,
    index,
    layer,
    numbers,
    setLayer: (next) => change(withLayer(tree, index, next)),
  };
  const key = JSON.stringify(selection);
  if (state !== undefined && Object.hasOwn(layer.states, state))
    return <StateForm key={key} {...inLayer} name={state} />;
  if (transition !== undefined && layer.transitions?.[transition])
    return <TransitionForm key={key} {...inLayer} at={transition} />;
  return <LayerForm key={key} {...inLayer} />;
}
