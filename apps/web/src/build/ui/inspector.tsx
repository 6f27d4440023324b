import { type BuiltPlacement, chunkOfPlacement } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { resized, roundTo, standing } from '../arranging.ts';
import { withValueAt, wordsOf } from '../field-values.ts';
import type { Refusal } from '../link.ts';
import { isPublic, labelOf, scriptOfPrefab, type Thing } from '../state.ts';
import type { Bench } from './bench.ts';
import { Entry, NOT_A_NUMBER, numberIn } from './entry.tsx';
import { Fields, type Form } from './fields.tsx';
import { Icon } from './icons.tsx';
import { Picture } from './picture.tsx';

interface Props {
  bench: Bench;
  thing: Thing;
}

/** With nothing in its props or traits, it has none, as when it was first placed. */
function withPart(thing: Thing, part: 'props' | 'traits', path: readonly (string | number)[], value: unknown): Thing {
  const inner = withValueAt(thing.placement[part], path, value) as object;
  const placement = withValueAt(thing.placement, [part], Object.keys(inner).length > 0 ? inner : undefined);
  return { ...thing, placement: placement as BuiltPlacement };
}

function Pose({ bench: { desk, actions, surfaces }, thing }: Props): JSX.Element {
  const { key, position } = thing.placement;
  const moved =
    (axis: 'x' | 'y' | 'z') =>
    (now: Thing, meters: number): Thing => {
      const at = { ...surfaces.positionOf(now.placement.position), [axis]: meters };
      const follows = axis !== 'z' && now.placement.position.z === undefined;
      return standing(
        now,
        surfaces.spotAt(follows ? { ...at, z: surfaces.groundAt(at.x, at.y) ?? at.z } : at, at.cell),
      );
    };
  const rows: [label: string, value: number, change: (now: Thing, value: number) => Thing][] = [
    ['East', position.x, moved('x')],
    ['North', position.y, moved('y')],
    ['Up', surfaces.positionOf(position).z, moved('z')],
    ['Heading', position.heading ?? 0, (now, heading) => standing(now, { ...now.placement.position, heading })],
    ['Scale', thing.look.scale, resized],
  ];
  return (
    <div class="pose">
      {rows.map(([label, value, change]) => {
        const save = async (text: string): Promise<Refusal> =>
          Number.isFinite(numberIn(text)) ? actions.change(key, (now) => change(now, numberIn(text))) : NOT_A_NUMBER;
        return (
          <label key={label} class={label.toLowerCase()}>
            <small>{label}</small>
            <Entry kind="number" label={label} value={String(roundTo(value, 0.01))} save={save} tell={desk.refuse} />
          </label>
        );
      })}
      <button type="button" title="Drop it on what is under it (G)" onClick={() => actions.drop()}>
        Drop
      </button>
    </div>
  );
}

function Scripts({ bench: { desk }, thing }: Props): JSX.Element {
  const { key, script, part } = thing.placement;
  const holder = { kind: 'thing', key, chunk: chunkOfPlacement(thing.placement) } as const;
  const prefab = desk.state.catalogue?.prefabs.find(({ name }) => name === part?.prefab)?.name;
  return (
    <div class="scripts">
      <button type="button" onClick={() => desk.set({ script: { holder, label: labelOf(thing, desk.state) } })}>
        <Icon name="script" /> {script ? 'Edit its script' : 'Add a script'}
      </button>
      {prefab !== undefined && (
        <button type="button" onClick={() => desk.set({ script: scriptOfPrefab(prefab) })}>
          <Icon name="script" /> Its prefab's script
        </button>
      )}
    </div>
  );
}

function TreeChoice({ bench: { desk, actions, link }, thing }: Props): JSX.Element | null {
  const { key, traits } = thing.placement;
  const chosen = typeof traits?.animationTree === 'string' ? traits.animationTree : '';
  const names = new Set([...(desk.state.catalogue?.trees.map(({ name }) => name) ?? []), ...(chosen ? [chosen] : [])]);
  const choose = async (name: string): Promise<boolean> =>
    link.report(await actions.change(key, (now) => withPart(now, 'traits', ['animationTree'], name || undefined)));
  if (names.size === 0) return null;
  return (
    <label class="setting">
      <span>Animation</span>
      <select
        aria-label="Animation tree"
        value={chosen}
        onChange={({ currentTarget }) => void choose(currentTarget.value)}
      >
        <option value="">As usual</option>
        {Array.from(names, (name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

function Single({ bench, thing }: Props): JSX.Element {
  const { desk, actions, link } = bench;
  const { key, archetype, props, traits } = thing.placement;
  const archetypes = desk.state.catalogue?.archetypes ?? [];
  const fields = archetypes.find(({ name }) => name === archetype)?.fields ?? {};
  const form: Form = {
    set: (path, value) => actions.change(key, (now) => withPart(now, 'props', path, value)),
    root: [],
    unknowns: thing.look.unknowns,
    link,
    here: () => actions.here,
  };
  const rename = (name: string): Promise<Refusal> =>
    actions.change(key, (now) => withPart(now, 'traits', ['name'], name.trim() || undefined));
  const become = (kind: string): Promise<Refusal> =>
    actions.change(key, ({ look, placement: { position, traits: kept, script, part } }) => ({
      look,
      placement: { key, position, ...actions.blueprintOf(kind, kept), script, part },
    }));
  return (
    <>
      <header>
        <button
          type="button"
          class="tile"
          title="Choose another model"
          aria-label="Choose another model"
          onClick={() => desk.set({ tool: 'place', recasting: key })}
        >
          <Picture bench={bench} model={thing.look.model} />
        </button>
        <Entry
          label="Name"
          value={traits?.name ?? ''}
          placeholder={labelOf(thing, desk.state)}
          save={rename}
          tell={desk.refuse}
        />
        <select
          aria-label="Kind"
          value={archetype}
          onChange={({ currentTarget }) => void become(currentTarget.value).then((refusal) => link.report(refusal))}
        >
          {[...new Set([...archetypes.map(({ name }) => name).filter(isPublic), archetype])].map((name) => (
            <option key={name} value={name}>
              {wordsOf(name)}
            </option>
          ))}
        </select>
      </header>
      {thing.look.problem && <p class="fault">It cannot come alive: {thing.look.problem}</p>}
      <Pose bench={bench} thing={thing} />
      <TreeChoice bench={bench} thing={thing} />
      {Object.keys(fields).length > 0 && <h3>Properties</h3>}
      <Fields key={archetype} form={form} fields={fields} values={props} />
      <Scripts bench={bench} thing={thing} />
    </>
  );
}

function Group({ bench, things }: { bench: Bench; things: Thing[] }): JSX.Element {
  const counts = new Map<string, number>();
  for (const label of things.map((thing) => labelOf(thing, bench.desk.state)))
    counts.set(label, (counts.get(label) ?? 0) + 1);
  return (
    <>
      <h2>{things.length} things</h2>
      <p class="aside">
        {Array.from(counts, ([label, count]) => (count > 1 ? `${count} × ${label}` : label)).join(', ')}
      </p>
    </>
  );
}

function PrefabForm({ bench: { actions } }: { bench: Bench }): JSX.Element {
  const [name, setName] = useState('');
  function onSubmit(event: Event): void {
    event.preventDefault();
    void actions.savePrefab(name.trim()).then((isSaved) => isSaved && setName(''));
  }
  return (
    <form class="prefab" onSubmit={onSubmit}>
      <input
        aria-label="Name of the prefab"
        placeholder="Name a prefab"
        maxLength={64}
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
      <button type="submit" disabled={name.trim() === ''}>
        Save
      </button>
    </form>
  );
}

export function Inspector(bench: Bench): JSX.Element {
  const { desk, actions } = bench;
  const things = desk.selected();
  if (things.length === 0)
    return (
      <p class="aside">
        Click something that a builder has placed, or that was imported. Hold Shift to select more, or to drag a box.
      </p>
    );
  return (
    <>
      <div class="inspector">
        {things.length > 1 ? (
          <Group bench={bench} things={things} />
        ) : (
          <Single key={things[0].placement.key} bench={bench} thing={things[0]} />
        )}
        <h3>Keep for later</h3>
        <PrefabForm bench={bench} />
      </div>
      <div class="buttons">
        <button type="button" title="X" onClick={() => actions.duplicate()}>
          Copy
        </button>
        <button type="button" class="danger" title="Delete" onClick={() => actions.remove()}>
          Delete
        </button>
      </div>
    </>
  );
}
