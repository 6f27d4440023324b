// The panel of a selected building.
import {
  type BuildingPlan,
  PLAN_DEFAULTS,
  PLAN_LIMITS,
  ROOM_USES,
  type Storey,
  styleOf,
  type SavedBuilding,
} from '@portalspace/plans';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { wordsOf } from '../field-values.ts';
import { Entry, NOT_A_NUMBER, numberIn } from '../ui/entry.tsx';
import { Choice, ColorWell, Switch } from '../ui/settings.tsx';
import { withoutTopStorey, withStorey } from './drawing.ts';
import { type Pen, Sheet } from './sheet.tsx';
import type { BuildingSite } from './site.ts';

const PENS: [Pen, label: string][] = [
  ['.', 'Floor'],
  ['-', 'Wall'],
  ['D', 'Door'],
  ['W', 'Window'],
  ['G', 'Shop'],
  [' ', 'Erase'],
];
const STAIR_PENS: [Pen, arrow: string, way: string][] = [
  ['^', '↑', 'top'],
  ['>', '→', 'right'],
  ['v', '↓', 'bottom'],
  ['<', '←', 'left'],
];
const SHUTTERS = '#4f8a54';

interface Props {
  site: BuildingSite;
  building: SavedBuilding;
  materials: string[];
}

function Pens({ pen, setPen }: { pen: Pen; setPen(pen: Pen): void }): JSX.Element {
  return (
    <div class="shelves pens">
      {PENS.map(([mark, label]) => (
        <button key={mark} type="button" aria-pressed={mark === pen} onClick={() => setPen(mark)}>
          {label}
        </button>
      ))}
      {STAIR_PENS.map(([mark, arrow, way]) => (
        <button
          key={mark}
          type="button"
          aria-label={`Stairs to the ${way}`}
          aria-pressed={mark === pen}
          onClick={() => setPen(mark)}
        >
          {mark === '^' && 'Stairs '}
          {arrow}
        </button>
      ))}
      <select
        aria-label="Furnish as"
        value={pen in ROOM_USES ? pen : ''}
        onChange={({ currentTarget }) => setPen(currentTarget.value || '.')}
      >
        <option value="">Furnish as…</option>
        {Object.entries(ROOM_USES).map(([mark, use]) => (
          <option key={mark} value={mark}>
            {wordsOf(use)} ({mark})
          </option>
        ))}
      </select>
    </div>
  );
}

function Looks({
  plan,
  set,
  materials,
}: {
  plan: BuildingPlan;
  set(change: Partial<BuildingPlan>): void;
  materials: string[];
}): JSX.Element {
  const { roof, roofing, pitch, accent, shutters, ridge } = { ...PLAN_DEFAULTS, ...plan };
  const pitches = ['15', '25', '35', '45', '55', '60'];
  return (
    <fieldset>
      <legend>The whole building</legend>
      <Choice label="Roof" of={['gable', 'hip', 'flat']} value={roof} set={(value) => set({ roof: value })} />
      <Choice
        label="Roofing"
        of={materials}
        value={plan.roofing ?? (roof === 'flat' ? 'flagstones' : roofing)}
        set={(value) => set({ roofing: value })}
      />
      {roof !== 'flat' && (
        <Choice label="Pitch" of={pitches} value={String(pitch)} set={(value) => set({ pitch: Number(value) })} />
      )}
      {roof === 'gable' && (
        <Choice
          label="Ridge"
          of={['longest', 'north', 'east']}
          value={ridge ?? 'longest'}
          set={(value) => set({ ridge: value === 'longest' ? undefined : value })}
        />
      )}
      <Switch
        label="Shutters"
        value={shutters !== undefined}
        set={(isOn) => set({ shutters: isOn ? SHUTTERS : undefined })}
      />
      <div class="setting">
        <span>Colours</span>
        <ColorWell label="Curtains and signs" value={accent} set={(value) => set({ accent: value })} />
        {shutters && <ColorWell label="Shutters' colour" value={shutters} set={(value) => set({ shutters: value })} />}
      </div>
      {(['flowers', 'chimney', 'sign'] as const).map((key) => (
        <Switch
          key={key}
          label={wordsOf(key)}
          value={plan[key] === true}
          set={(isOn) => set({ [key]: isOn || undefined })}
        />
      ))}
      <button type="button" onClick={() => set({ seed: ((plan.seed ?? 0) + 1) % 10_000 })}>
        Rearrange the furniture
      </button>
    </fieldset>
  );
}

function Pose({ site, building }: Omit<Props, 'materials'>): JSX.Element {
  const fields = { x: 'East', y: 'North', z: 'Floor', heading: 'Heading' };
  return (
    <fieldset>
      <legend>Where it stands</legend>
      {(Object.keys(fields) as (keyof typeof fields)[]).map((key) => (
        <label key={key} class="setting">
          <span>{fields[key]}</span>
          <Entry
            label={fields[key]}
            kind="number"
            value={String(Number((building.position[key] ?? 0).toFixed(2)))}
            tell={() => undefined}
            save={(text) => {
              const value = numberIn(text);
              if (Number.isFinite(value))
                site.change({ ...building, position: { ...building.position, [key]: value } });
              return Promise.resolve(Number.isFinite(value) ? undefined : NOT_A_NUMBER);
            }}
          />
        </label>
      ))}
      <Switch
        label="Level ground"
        value={building.levels !== false}
        set={(isOn) => site.change({ ...building, levels: isOn && undefined })}
      />
    </fieldset>
  );
}

export function Editor({ site, building, materials }: Props): JSX.Element {
  const [pen, setPen] = useState<Pen>('.');
  const [chosen, setStorey] = useState(0);
  const { plan } = building;
  const count = plan.storeys.length;
  const storey = Math.min(chosen, count - 1);
  const setPlan = (next: BuildingPlan): void => site.change({ ...building, plan: next });
  const restyle = (change: Partial<Storey>): void =>
    setPlan({ ...plan, storeys: plan.storeys.with(storey, { ...plan.storeys[storey], ...change }) });
  const style = styleOf(plan, storey);
  const fault = site.draft?.fault;
  return (
    <div class="inspector plan-editor">
      <div class="shelves">
        {plan.storeys.map((_, index) => (
          <button
            key={index}
            type="button"
            aria-label={`Storey ${index + 1}`}
            aria-pressed={index === storey}
            onClick={() => setStorey(index)}
          >
            {index === 0 ? 'Storey 1' : index + 1}
          </button>
        ))}
        <button
          type="button"
          aria-label="Add a storey"
          disabled={count >= PLAN_LIMITS.storeys}
          onClick={() => (setPlan(withStorey(plan)), setStorey(count))}
        >
          +
        </button>
        <button
          type="button"
          aria-label="Remove the top storey"
          disabled={count === 1}
          onClick={() => site.redraw(withoutTopStorey(plan))}
        >
          −
        </button>
      </div>
      <Sheet plan={plan} storey={storey} pen={pen} faulty={fault?.cell} onDraw={(drawn) => site.redraw(drawn)} />
      {fault && (
        <span class="fault" role="alert">
          {fault.message}. It is saved once that is mended, and Z goes back.
        </span>
      )}
      <Pens pen={pen} setPen={setPen} />
      <fieldset>
        <legend>Storey {storey + 1}</legend>
        <Choice label="Walls" of={materials} value={style.walls} set={(walls) => restyle({ walls })} />
        <Choice label="Trim" of={['timber', 'wood', 'stone']} value={style.trim} set={(trim) => restyle({ trim })} />
        <Choice label="Lining" of={materials} value={style.lining} set={(lining) => restyle({ lining })} />
        <Choice label="Flooring" of={materials} value={style.floor} set={(floor) => restyle({ floor })} />
        <details>
          <summary>As text</summary>
          <textarea
            aria-label="The storey as text"
            spellcheck={false}
            value={plan.storeys[storey].rows.join('\n')}
            onChange={({ currentTarget }) => restyle({ rows: currentTarget.value.trimEnd().split('\n') })}
          />
        </details>
      </fieldset>
      <Looks
        plan={plan}
        materials={materials}
        set={(change) => setPlan(JSON.parse(JSON.stringify({ ...plan, ...change })) as BuildingPlan)}
      />
      <Pose site={site} building={building} />
      <div class="choices">
        <button type="button" onClick={() => site.select(undefined)}>
          Done
        </button>
        <button type="button" disabled={!!fault} onClick={() => site.hold(building)}>
          Copy
        </button>
        <button type="button" class="danger" onClick={() => site.remove()}>
          Delete
        </button>
      </div>
    </div>
  );
}
