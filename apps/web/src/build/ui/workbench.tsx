import type { JSX } from 'preact';
import { Keys } from '../../hud/keys.tsx';
import { type BuildState, hasTool } from '../state.ts';
import type { Bench } from './bench.ts';
import { Icon, PATHS, Strokes } from './icons.tsx';
import { Inspector } from './inspector.tsx';
import { Library } from './library.tsx';
import { ScriptSlot } from './script-slot.tsx';
import { TerrainPanel } from './terrain.tsx';

const TABS: [string, { label: string; icon: string; Panel(bench: Bench): JSX.Element }][] = [
  ['select', { label: 'Select', icon: PATHS.select, Panel: Inspector }],
  ['place', { label: 'Place', icon: PATHS.place, Panel: Library }],
  ['terrain', { label: 'Terrain', icon: PATHS.terrain, Panel: TerrainPanel }],
];

function hintsFor({ tool, load, selection }: BuildState, mayFly: boolean): [keys: string, effect: string][] {
  const flying: [string, string][] = mayFly ? [['F', 'Fly']] : [];
  if (tool === 'terrain') return [['Drag', 'Shape'], ['[ ]', 'Size'], ['Right-drag', 'Look'], ...flying];
  if (load)
    return [
      ['Click', 'Put down'],
      ['Shift', 'Keep placing'],
      ['R', 'Turn'],
      ['[ ]', 'Size'],
      ['Esc', 'Stop'],
    ];
  if (tool === 'select' && selection.length > 0)
    return [
      ['Drag', 'Move'],
      ['R', 'Turn'],
      ['[ ]', 'Size'],
      ['Shift', 'Select more'],
    ];
  return [['Click', 'Select'], ['Drag', 'Look'], ...flying];
}

function Toolbar({ desk, actions }: Bench): JSX.Element {
  const { history, snapsToGround, snapsToGrid, script } = desk.state;
  const showsWorld = script?.holder.kind === 'world';
  const toggle = (
    icon: 'ground' | 'grid' | 'script',
    label: string,
    isOn: boolean,
    change: Partial<BuildState>,
  ): JSX.Element => (
    <button type="button" title={label} aria-label={label} aria-pressed={isOn} onClick={() => desk.set(change)}>
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="toolbar" role="toolbar" aria-label="Build">
      {(['undo', 'redo'] as const).map((way) => (
        <button
          key={way}
          type="button"
          aria-label={way === 'undo' ? 'Undo' : 'Redo'}
          title={
            history[way] ? `${way === 'undo' ? 'Undo (Z)' : 'Redo (Shift+Z)'}: ${history[way]}` : `Nothing to ${way}`
          }
          disabled={!history[way]}
          onClick={() => actions.takeBack(way)}
        >
          <Icon name={way} />
        </button>
      ))}
      <hr />
      {toggle('ground', 'Snap to the ground', snapsToGround, { snapsToGround: !snapsToGround })}
      {toggle('grid', 'Snap to half metres and 15°', snapsToGrid, { snapsToGrid: !snapsToGrid })}
      <hr />
      {toggle('script', "The world's script", showsWorld, {
        script: showsWorld ? undefined : { holder: { kind: 'world' }, label: 'the world' },
      })}
    </div>
  );
}

/** A button that kept the focus after a click would be pressed by the next jump. */
function dropFocus({ detail, target }: MouseEvent): void {
  if (detail > 0 && target instanceof Element) target.closest('button')?.blur();
}

/** What is typed into a field is not for the page. Escape hands the keys back. */
function keepKeys(event: KeyboardEvent): void {
  const { target } = event;
  if (!(target instanceof HTMLElement) || !target.matches('textarea, select, input:not([type="range"])')) return;
  event.stopPropagation();
  if (event.key === 'Escape') target.blur();
}

export function Workbench(bench: Bench): JSX.Element {
  const { desk, actions } = bench;
  const { tool, notice, uploading, catalogue } = desk.state;
  const tabs = [...TABS, ...bench.tools];
  const { Panel } = new Map(tabs).get(tool)!;
  const own = bench.tools.get(tool);
  return (
    <div class="workbench" onClick={dropFocus} onKeyDown={keepKeys}>
      <section class="card menu bench" aria-label="Build mode">
        <div class="choices tools" role="tablist">
          {tabs.map(
            ([name, { label, icon }], index) =>
              hasTool(catalogue, name) && (
                <button
                  key={name}
                  type="button"
                  role="tab"
                  title={`Key ${index + 1}`}
                  aria-selected={name === tool}
                  onClick={() => actions.chooseTool(name)}
                >
                  <Strokes path={icon} /> {label}
                </button>
              ),
          )}
        </div>
        <Panel {...bench} />
      </section>
      <Toolbar {...bench} />
      <ScriptSlot {...bench} />
      {(uploading ?? notice) && (
        <p class="notice" role="alert" dir="auto">
          {uploading ?? notice?.text}
        </p>
      )}
      <p class="legend">
        {(own ? (own.hints?.() ?? [['Drag', 'Look']]) : hintsFor(desk.state, bench.session.ui.view.fly)).map(
          ([keys, effect]) => (
            <span key={effect}>
              <Keys names={keys} /> {effect}
            </span>
          ),
        )}
      </p>
    </div>
  );
}
