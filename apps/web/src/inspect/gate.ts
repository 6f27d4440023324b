// The only part of the inspector that every player loads. The server checks each request, whatever is decided here.
import type { Sketch } from '@portalspace/frame';
import { fetchAccount } from '../account/requests.ts';
import type { BuildParts } from '../build/gate.ts';
import { tellLocally } from '../hud/state.ts';

export interface InspectorGate {
  toggle(): void;
  /** What the next frame draws for it. */
  sketch(): Sketch[] | undefined;
}

export function createInspectorGate(parts: BuildParts, signal: AbortSignal): InspectorGate {
  const { page, session } = parts;
  let inspecting: AbortController | undefined;
  let sketch: (() => Sketch[]) | undefined;

  function close(): void {
    inspecting?.abort();
    inspecting = sketch = undefined;
    page.setHud({ inspecting: false });
  }

  async function open(): Promise<void> {
    const stay = (inspecting = new AbortController()).signal;
    page.setHud({ inspecting: true });
    try {
      const { startInspector } = await import('./inspector.ts');
      if (!stay.aborted) sketch = startInspector(parts, close, stay);
    } catch {
      close();
      tellLocally(page, 'The inspector could not be loaded. Reload the page.');
    }
  }

  /** The socket says only who may build, which every admin may. */
  async function askRole(): Promise<boolean> {
    const account = session.mayBuild ? await fetchAccount(session.me?.name ?? '').catch(() => undefined) : undefined;
    const mayInspect = account?.role === 'admin';
    if (!signal.aborted) page.setHud({ mayInspect });
    return mayInspect && !signal.aborted;
  }

  signal.addEventListener('abort', () => inspecting?.abort());
  session.on('builder', () => void askRole());
  if (session.mayBuild) void askRole();
  if (page.state.hud?.inspecting) void open();
  return {
    toggle: () =>
      inspecting ? close() : void askRole().then((mayInspect) => (mayInspect && !inspecting ? open() : undefined)),
    sketch: () => sketch?.(),
  };
}
