// Wires the inspector's parts together. All of it, and its styles, load when an admin first asks for it.
import type { Sketch } from '@portalspace/frame';
import { h, render } from 'preact';
import type { BuildParts } from '../build/gate.ts';
import { addLayer } from '../hud/layer.ts';
import { tellLocally } from '../hud/state.ts';
import { type Layer, Layers } from './layers.ts';
import { createAsk } from './link.ts';
import { Panel } from './ui/panel.tsx';
import './ui/inspector.css';

/** They stay on from one world to the next. */
const shownLayers = new Set<Layer>();

/** It lasts until `signal` aborts. Returns a function that gives each frame's sketches. */
export function startInspector(parts: BuildParts, close: () => void, signal: AbortSignal): () => Sketch[] {
  const ask = createAsk(parts.session, (message) => {
    if (signal.aborted) return;
    close();
    parts.page.setHud({ mayInspect: false });
    tellLocally(parts.page, message);
  });
  const layers = new Layers(parts, ask, shownLayers, signal);
  render(h(Panel, { ...parts, ask, layers, close }), addLayer(signal));
  return () => layers.sketch();
}
