import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { pointOn, rayThrough } from '../../cameras/rays.ts';
import { CLICK_PIXELS_MAX } from '../../input/pointer.ts';
import { type Layer, LAYERS } from '../layers.ts';
import { useLive } from './asking.ts';
import { Console } from './console.tsx';
import { Entities } from './entities.tsx';
import { Profiler } from './profiler.tsx';
import { Storage } from './storage.tsx';
import type { ToolProps } from './tool.ts';

type PanelProps = ToolProps & { close(): void };

const TABS = ['Entities', 'Storage', 'Profiler', 'Console'] as const;
const PICK_METERS = 200;

/** Calls `onPick` with the entity under each click in the world. */
function usePicking({ canvas, rig, ask }: PanelProps, onPick: (id: number | undefined) => void): void {
  useEffect(() => {
    const listening = new AbortController();
    let pressed = { x: NaN, y: NaN };
    async function pick({ clientX: x, clientY: y }: MouseEvent): Promise<void> {
      if (!(Math.hypot(x - pressed.x, y - pressed.y) <= CLICK_PIXELS_MAX)) return;
      const ray = rayThrough(rig.shot, canvas, { x, y });
      const to = pointOn(ray, PICK_METERS);
      onPick((await ask<{ id?: number }>('pick', { ...ray.from, toX: to.x, toY: to.y, toZ: to.z })).id);
    }
    canvas.addEventListener('pointerdown', (event) => (pressed = { x: event.clientX, y: event.clientY }), listening);
    // The list of entities says so when the server does not answer.
    canvas.addEventListener('click', (event) => void pick(event).catch(() => onPick(undefined)), listening);
    return () => listening.abort();
  }, []);
}

function LayerSwitches({ layers }: PanelProps): JSX.Element {
  const [toggles, setToggles] = useState(0);
  const { answer: problems = [] } = useLive(500, () => Promise.resolve([...layers.problems]), [toggles]);
  function toggle(layer: Layer): void {
    layers.toggle(layer);
    setToggles(toggles + 1);
  }
  return (
    <footer>
      <div class="layers" role="group" aria-label="Draw in the world">
        {Object.entries(LAYERS).map(([layer, { label, color }]) => (
          <button
            key={layer}
            type="button"
            aria-pressed={layers.shown.has(layer as Layer)}
            style={{ '--tint': color }}
            onClick={() => toggle(layer as Layer)}
          >
            {label}
          </button>
        ))}
      </div>
      {problems.map(([layer, problem]) => (
        <p key={layer} class="trouble">
          {LAYERS[layer].label}: {problem}
        </p>
      ))}
    </footer>
  );
}

/** What is typed in a field is not for the game. */
function keepKeys(event: KeyboardEvent): void {
  const field = event.target as HTMLElement;
  if (!field.matches('input, textarea')) return;
  event.stopPropagation();
  if (event.key === 'Escape') field.blur();
}

export function Panel(props: PanelProps): JSX.Element {
  const [tab, setTab] = useState<(typeof TABS)[number]>('Entities');
  const [selected, select] = useState<number>();
  usePicking(props, (id) => {
    select(id);
    if (id !== undefined) setTab('Entities');
  });
  return (
    <aside class="devtools" aria-label="Inspector" onKeyDown={keepKeys}>
      <header>
        <div role="tablist">
          {TABS.map((name) => (
            <button key={name} type="button" role="tab" aria-selected={name === tab} onClick={() => setTab(name)}>
              {name}
            </button>
          ))}
        </div>
        <button type="button" aria-label="Close the inspector" onClick={props.close}>
          ×
        </button>
      </header>
      {tab === 'Entities' && <Entities {...props} selected={selected} select={select} />}
      {tab === 'Storage' && <Storage {...props} />}
      <Profiler {...props} isShown={tab === 'Profiler'} />
      <Console {...props} isShown={tab === 'Console'} />
      <LayerSwitches {...props} />
    </aside>
  );
}
