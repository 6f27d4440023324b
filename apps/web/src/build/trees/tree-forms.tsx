// The forms of what belongs to the whole tree: parameters, events and looking.
import { ENGINE_PARAMETERS } from '@portalspace/animation';
import { PARAMETERS_MAX } from '@portalspace/protocol';
import type { AnimationNumber, AnimationParameter, AnimationTree, Sound } from '@portalspace/sdk';
import type { JSX } from 'preact';
import { withValueAt } from '../field-values.ts';
import { NOT_A_NUMBER } from '../ui/entry.tsx';
import { Switch } from '../ui/settings.tsx';
import { freshName, fromList, kindOf, listOf, parametersOf, renamed, withParameterRenamed } from './changes.ts';
import { Amount, Buttons, type Editing, Item, Name, Names, Pick, Text } from './rows.tsx';

const USUAL: Record<string, AnimationParameter> = {
  trigger: 'trigger',
  switch: false,
  choice: ['first', 'second'],
  number: { min: 0, max: 1 },
};
const WAVES = ['sine', 'triangle', 'square', 'sawtooth', 'noise'];

/** An object that is left with nothing in it goes too. */
function withSetting(tree: AnimationTree, path: string[], value: unknown): AnimationTree {
  const next = withValueAt(tree, path, value) as AnimationTree;
  const above = path.slice(0, -1);
  const holder = above.reduce((inner, key) => Reflect.get(inner, key) as object, next as object);
  return above.length > 0 && Object.keys(holder).length === 0 ? withSetting(next, above, undefined) : next;
}

function ParameterFields({
  parameter,
  set,
}: {
  parameter: AnimationParameter;
  set(next: AnimationParameter): void;
}): JSX.Element | null {
  if (parameter === 'trigger') return null;
  if (typeof parameter === 'boolean') return <Switch label="Starts on" value={parameter} set={set} />;
  if (!('min' in parameter))
    return (
      <Names
        label="Options"
        value={parameter}
        set={(options) => (options.length > 0 ? set(options) : 'It needs an option.')}
      />
    );
  const setRange = (change: Partial<AnimationNumber>): void => set({ ...parameter, ...change });
  return (
    <>
      <Amount
        label="Least"
        value={parameter.min}
        set={(min) => (min === undefined ? NOT_A_NUMBER : setRange({ min }))}
      />
      <Amount
        label="Most"
        value={parameter.max}
        set={(max) => (max === undefined ? NOT_A_NUMBER : setRange({ max }))}
      />
      <Amount label="Default" value={parameter.default} set={(value) => setRange({ default: value })} />
    </>
  );
}

export function ParametersForm({ tree, change }: Editing): JSX.Element {
  const own = Object.entries(tree.parameters ?? {});
  const taken = [...parametersOf(tree).keys()];
  const set = (name: string, parameter: AnimationParameter | undefined): void =>
    change(withSetting(tree, ['parameters', name], parameter));
  return (
    <>
      {own.map(([name, parameter], index) => (
        <Item key={index} title={name} remove={() => set(name, undefined)}>
          <Name label="Name" value={name} taken={taken} set={(to) => change(withParameterRenamed(tree, name, to))} />
          <Pick label="Kind" value={kindOf(parameter)} of={Object.keys(USUAL)} set={(kind) => set(name, USUAL[kind])} />
          <ParameterFields parameter={parameter} set={(next) => set(name, next)} />
        </Item>
      ))}
      <Buttons
        of={{ 'Add a parameter': own.length < PARAMETERS_MAX && (() => set(freshName('parameter', taken), 'trigger')) }}
      />
      <p class="aside">Plugins and scripts set these. The engine sets {Object.keys(ENGINE_PARAMETERS).join(', ')}.</p>
    </>
  );
}

function SoundFields({ sound, set }: { sound: Sound | undefined; set(sound: Sound | undefined): void }): JSX.Element {
  return (
    <>
      <Text
        label="Sound"
        placeholder="Notes, such as C5 E5"
        value={sound?.notes ?? sound?.file ?? ''}
        set={(notes) => set(notes ? { ...sound, file: undefined, notes } : undefined)}
      />
      {sound?.notes !== undefined && (
        <>
          <Pick
            label="Wave"
            value={sound.wave ?? 'triangle'}
            of={WAVES}
            set={(wave) => set({ ...sound, wave: wave as Sound['wave'] })}
          />
          <Amount
            label="Note length"
            placeholder="0.15 seconds"
            value={sound.noteSeconds}
            set={(noteSeconds) => set({ ...sound, noteSeconds })}
          />
          <Amount label="Volume" placeholder="1" value={sound.volume} set={(volume) => set({ ...sound, volume })} />
        </>
      )}
    </>
  );
}

export function EventsForm({ tree, clips, change }: Editing): JSX.Element {
  const { events = {}, sounds } = tree;
  const all = Object.entries(events).flatMap(([clip, named]) =>
    Object.entries(named).map(([name, times]) => ({ clip, name, times })),
  );
  const namesIn = (clip: string): string[] => all.flatMap((event) => (event.clip === clip ? event.name : []));

  /** Without `to` it is removed. A sound follows the last event of its name. */
  function move({ clip, name, times }: (typeof all)[number], to?: { clip: string; name: string }): void {
    const isLast = sounds?.[name] && to?.name !== name && all.filter((event) => event.name === name).length === 1;
    let next = isLast ? withSetting(tree, ['sounds', name], undefined) : tree;
    if (isLast && to) next = withSetting(next, ['sounds', to.name], sounds[to.name] ?? sounds[name]);
    if (to?.clip === clip) return change(withSetting(next, ['events', clip], renamed(events[clip], name, to.name)));
    next = withSetting(next, ['events', clip, name], undefined);
    change(to ? withSetting(next, ['events', to.clip, to.name], times) : next);
  }

  return (
    <>
      {all.map((event) => {
        const { clip, name, times } = event;
        function setTimes(texts: readonly string[]): string | void {
          const moments = texts.map(Number);
          if (moments.length === 0 || !moments.every((at) => at >= 0 && at <= 1))
            return 'Give numbers from 0 to 1, with commas between.';
          change(withSetting(tree, ['events', clip, name], fromList(moments)));
        }
        const rivals = all.flatMap((other) => (other.name === name ? other.clip : []));
        return (
          <Item key={`${clip}\n${name}`} title={name} remove={() => move(event)}>
            <Name label="Name" value={name} taken={namesIn(clip)} set={(to) => move(event, { clip, name: to })} />
            <Name label="Clip" value={clip} taken={rivals} of={clips} set={(to) => move(event, { clip: to, name })} />
            <Names label="Moments" value={listOf(times).map(String)} set={setTimes} />
            <SoundFields sound={sounds?.[name]} set={(sound) => change(withSetting(tree, ['sounds', name], sound))} />
          </Item>
        );
      })}
      <Buttons
        of={{
          'Add an event': () =>
            change(withSetting(tree, ['events', 'walk', freshName('footstep', namesIn('walk'))], [0.25, 0.75])),
        }}
      />
      <p class="aside">A moment runs from 0 at its clip's start to 1 at its end.</p>
    </>
  );
}

export function LookingForm({ tree, bones, change }: Editing): JSX.Element {
  const { degrees, bones: shares = {} } = tree.look ?? {};
  const set = (path: string[], value: unknown): void => change(withSetting(tree, ['look', ...path], value));
  const setBones = (names: readonly string[]): void =>
    set(['bones'], names.length > 0 ? Object.fromEntries(names.map((name) => [name, shares[name] ?? 0.5])) : undefined);
  return (
    <>
      <Amount label="Turns up to" placeholder="75 degrees" value={degrees} set={(value) => set(['degrees'], value)} />
      <Names label="With" placeholder="chest, neck, head" value={Object.keys(shares)} of={bones} set={setBones} />
      {Object.entries(shares).map(([name, share]) => (
        <Amount key={name} label={name} value={share} set={(value) => set(['bones', name], value)} />
      ))}
      <p class="aside">This is how a figure turns to what it looks at, and each bone's share of the turn.</p>
    </>
  );
}
