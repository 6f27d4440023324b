// Wires build mode's parts together. All of it, and its styles, load when a builder first asks for it.
import { runJob } from '@portalspace/stage';
import { h, render } from 'preact';
import { addLayer } from '../hud/layer.ts';
import { Actions } from './actions.ts';
import { Bounds } from './bounds.ts';
import type { BuildFrames, BuildParts } from './gate.ts';
import { Ghosts } from './ghosts.ts';
import { Hand } from './hand.ts';
import { Link } from './link.ts';
import { createPreviews, type Previews } from './previews.ts';
import { watchShortcuts } from './shortcuts.ts';
import { createDesk } from './state.ts';
import { Surfaces } from './surfaces.ts';
import { TOOL_MAKERS } from './tools.ts';
import { Gizmos } from './ui/gizmos.tsx';
import { Workbench } from './ui/workbench.tsx';
import { createUploader, type Uploader } from './uploading.ts';
import './ui/build.css';
import './ui/gizmos.css';

/** It lasts until `signal` aborts. It calls `leave` if the server says that this player is no builder. */
export function startBuildMode(
  given: BuildParts,
  leave: () => void,
  signal: AbortSignal,
): BuildFrames & Pick<Uploader, 'add'> {
  const { session, rig, canvas } = given;
  const [gizmoLayer, panelLayer] = [addLayer(signal), addLayer(signal)];
  let previews: Previews | undefined;
  let isShown = true;
  const annotate = (): void => render(h(Gizmos, { ...parts }), gizmoLayer);

  /** Moving the focus fires events that change the desk, so a render never starts inside another. */
  function showSoon(): void {
    if (!isShown) return;
    isShown = false;
    queueMicrotask(() => {
      isShown = true;
      if (signal.aborted) return;
      render(h(Workbench, { ...parts, previews, uploader }), panelLayer);
      annotate(); // the next frame may be a while, and a handle must not outlast its selection
    });
  }

  const desk = createDesk(showSoon);
  const link = new Link(session, desk, leave, signal);
  const surfaces = new Surfaces(given);
  const ghosts = new Ghosts(desk, surfaces);
  const actions = new Actions({ session, rig, desk, link, surfaces, ghosts });
  const forTools = { ...given, desk, link, surfaces };
  const tools = new Map(
    Object.entries(TOOL_MAKERS).flatMap(([name, make]) => {
      const tool = make(forTools, signal);
      return tool ? [[name, tool] as const] : [];
    }),
  );
  const parts = { ...forTools, tools, ghosts, actions, bounds: new Bounds(session.world, surfaces) };
  const uploader = createUploader(parts);
  const hand = new Hand(parts, signal);
  watchShortcuts(parts, hand, signal);
  signal.addEventListener('abort', () => (canvas.style.cursor = ''));

  actions.chooseTool('place');
  runJob('environment', session.world).then(
    ({ sky }) => {
      previews = createPreviews(session.world, sky, signal);
      showSoon();
    },
    (error: Error) => desk.tell(error.message),
  );

  return {
    stage(entities) {
      link.follow(rig.shot.eye);
      hand.update();
      return ghosts.stage(entities, session.me?.position);
    },
    annotate,
    add: uploader.add,
  };
}
