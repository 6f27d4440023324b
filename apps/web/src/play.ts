// Wires an open session to the view, the controls and the HUD.
import type { Session } from '@portalspace/client';
import { showArrival } from './arrival.ts';
import { pointAhead } from './cameras/camera.ts';
import { createRig } from './cameras/rig.ts';
import { createControls } from './controls.ts';
import { createFacing } from './facing.ts';
import { runFrames } from './frame-loop.ts';
import { choosePlates, showPlates } from './hud/name-plates.ts';
import { rememberedDistance, rememberedQuality, startHud, takeReadings } from './hud/start-hud.ts';
import type { Notice, Page } from './hud/state.ts';
import { noticeOfClosing, noticeOfFailure } from './notices.ts';
import type { PageOptions } from './page-options.ts';
import { createWorldView } from './view/world-view.ts';

function watchLink(page: Page, session: Session, stop: (notice: Notice) => void, signal: AbortSignal): void {
  session.on('reconnecting', () => page.set({ reconnecting: true }));
  session.on('reconnected', () => page.set({ reconnecting: false }));
  session.on('closed', ({ code, message }) => {
    if (code === 'world_changed') location.reload();
    else stop(noticeOfClosing(code, message));
  });
  document.addEventListener('visibilitychange', () => session.setAway(document.hidden), { signal });
  if (document.hidden) session.setAway(true);
}

export function play(page: Page, session: Session, options: PageOptions): void {
  const canvas = document.getElementById('world') as HTMLCanvasElement;
  const plateLayer = document.getElementById('plates')!;
  const playing = new AbortController();
  const { signal } = playing;

  const { flat, timeOfDay, invite, quality = rememberedQuality(), distance = rememberedDistance() } = options;
  const view = createWorldView({ canvas, world: session.world, flat, quality, viewDistance: distance });
  const rig = createRig(session, options.viewpoint, session.world.spawn);
  session.setViewpoint(rig.shot.eye);
  const toggleReadings = (): void =>
    page.setHud({ readings: page.state.hud?.readings ? undefined : takeReadings(session, view, rig) });
  const { advance, command } = createControls({ canvas, page, session, rig, toggleReadings }, signal);
  startHud({ page, session, view, rig, invite, quality, distance, command }, signal);

  const face = createFacing();

  function stop(notice: Notice): void {
    if (signal.aborted) return;
    playing.abort();
    page.showNotice(notice);
    showPlates(plateLayer, []);
    void session.close();
    view.dispose();
  }

  function drawFrame(nowMs: number): void {
    const { eye, aim, hidesAvatar } = advance();
    const { me, space, spaceReady, worldSeconds } = session;
    const others = [...session.entities.values()].filter((entity) => entity !== me);
    const entities = me && !hidesAvatar ? [face(me, nowMs), ...others] : others;
    const camera = { eye, target: pointAhead(eye, aim, 1), cell: eye.cell };
    view.draw({ camera, entities, worldSeconds, timeOfDay, nowMs });
    if (options.hud) showPlates(plateLayer, choosePlates(others, { eye, space, view, size: canvas }));
    showArrival(page, session.world.name, view.progress, view.ready && spaceReady);
  }

  watchLink(page, session, stop, signal);
  // A canvas has one context, so this is the view's.
  runFrames(canvas.getContext('webgl2')!, drawFrame, signal).catch((error: unknown) => stop(noticeOfFailure(error)));
}
