import { render } from 'preact';

/** An element between the world and the HUD, for a tool to render into until `signal` aborts. */
export function addLayer(signal: AbortSignal): HTMLElement {
  const layer = document.createElement('div');
  document.getElementById('page')!.before(layer);
  signal.addEventListener('abort', () => {
    render(null, layer);
    layer.remove();
  });
  return layer;
}
