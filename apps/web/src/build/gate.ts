// The only part of build mode that every player loads.
import type { ClientEntity, Session } from '@portalspace/client';
import type { Rig } from '../cameras/rig.ts';
import { type Page, tellLocally } from '../hud/state.ts';
import type { WorldView } from '../view/world-view.ts';

export interface BuildParts {
  canvas: HTMLCanvasElement;
  page: Page;
  session: Session;
  view: WorldView;
  rig: Rig;
}

/** What build mode does on each frame. */
export interface BuildFrames {
  /** Before drawing: the entities, with what is being placed or moved standing where it would be. */
  stage(entities: ClientEntity[]): ClientEntity[];
  /** After drawing. */
  annotate(): void;
}

export function createBuildGate(parts: BuildParts, signal: AbortSignal): BuildFrames & { toggle(): void } {
  const { page, session } = parts;
  let building: AbortController | undefined;
  let mode: (BuildFrames & { add(files: File[]): void }) | undefined;
  let entered = Promise.resolve();
  let isReconnecting = false;

  function leave(): void {
    building?.abort();
    building = mode = undefined;
    page.setHud({ building: false });
  }

  async function enter(): Promise<void> {
    const stay = (building = new AbortController()).signal;
    page.setHud({ building: true });
    try {
      const { startBuildMode } = await import('./mode.ts');
      if (!stay.aborted) mode = startBuildMode(parts, leave, stay);
    } catch {
      leave();
      tellLocally(page, 'Build mode could not be loaded. Reload the page.');
    }
  }

  /** Left to itself, a browser would leave the game to show the file. */
  function catchFiles(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type !== 'drop') return;
    if (!session.mayBuild) return tellLocally(page, 'Only a builder can add a model.');
    const files = [...event.dataTransfer.files];
    if (!building) entered = enter();
    void entered.then(() => mode?.add(files));
  }

  for (const type of ['dragover', 'drop'] as const) addEventListener(type, catchFiles, { signal });

  session.on('reconnecting', () => (isReconnecting = true));
  session.on('reconnected', () => (isReconnecting = false));
  session.on('builder', (mayBuild) => {
    page.setHud({ mayBuild });
    // Every new connection starts without the right. Build mode then asks the server whether it still holds.
    if (!mayBuild && !isReconnecting) leave();
  });
  signal.addEventListener('abort', leave);
  return {
    toggle: () => (building ? leave() : session.mayBuild && void (entered = enter())),
    stage: (entities) => mode?.stage(entities) ?? entities,
    annotate: () => mode?.annotate(),
  };
}
