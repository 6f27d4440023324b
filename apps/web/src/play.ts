// Wires an open session to what lasts from one world to the next: the view, the controls and the HUD.
import type { Session } from '@portalspace/client';
import { createCurtain } from './arrival.ts';
import { createControls } from './controls.ts';
import { runFrames } from './frame-loop.ts';
import { startHud, takeReadings } from './hud/start-hud.ts';
import type { Notice, Page } from './hud/state.ts';
import type { Gamepads } from './input/gamepad.ts';
import { noticeOfClosing, noticeOfFailure } from './notices.ts';
import type { PageOptions } from './page-options.ts';
import { recallSettings } from './settings.ts';
import { standIn } from './stand-ins.ts';
import { createWorldView, type WorldViewOptions } from './view/world-view.ts';
import { startVisit } from './visit.ts';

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

export function play(page: Page, session: Session, options: PageOptions, gamepads: Gamepads): void {
  const canvas = document.getElementById('world') as HTMLCanvasElement;
  const playing = new AbortController();
  const { signal } = playing;

  const remembered = recallSettings();
  const { flat, invite, quality = remembered.quality, distance = remembered.distance } = options;
  const settings = { ...remembered, quality, distance, renderer: options.renderer ?? remembered.renderer };
  const style: WorldViewOptions['style'] = () => {
    const { renderer } = page.state.hud?.settings ?? settings;
    const { renderer: asked, palette } = session.ui.view;
    return { renderer: [renderer, asked].find((name) => name === 'gl' || name === 'cpu'), palette };
  };
  const view = createWorldView({
    canvas,
    world: session.world,
    flat,
    quality,
    viewDistance: distance || undefined,
    pixel: options.pixel,
    style,
  });
  let visit = startVisit({ canvas, page, session, view }, options);
  const rig = standIn(() => visit.rig);
  const speaker = standIn(() => visit.speaker);
  const curtain = createCurtain(page);

  session.on('revised', view.revise);
  session.on('renewed', () => view.show(session.world));
  session.on('travelled', () => {
    if (signal.aborted) return;
    visit.end();
    view.show(session.world);
    visit = startVisit({ canvas, page, session, view }, { ...options, viewpoint: undefined });
    speaker.setVolume(page.state.hud!.settings.volume);
    curtain.drop(performance.now());
  });

  const toggleReadings = (): void =>
    page.setHud({ readings: page.state.hud?.readings ? undefined : takeReadings(session, view, rig) });
  const controls = createControls(
    {
      canvas,
      page,
      session,
      rig,
      gamepads,
      toggleReadings,
      toggleBuilding: () => visit.toggleBuilding(),
      toggleInspecting: () => visit.toggleInspecting(),
    },
    signal,
  );
  speaker.setVolume(remembered.volume);
  startHud({ page, session, view, rig, invite, settings, speaker, controls }, signal);

  function stop(notice: Notice): void {
    if (signal.aborted) return;
    playing.abort();
    visit.end();
    page.showNotice(notice);
    void session.close();
    view.dispose();
  }

  function drawFrame(nowMs: number): void {
    const shot = controls.advance();
    const { spaceReady } = session;
    visit.draw(shot, nowMs);
    const isSeen = curtain.update({ worldName: session.world.name, view, spaceReady, nowMs });
    if (isSeen) session.reportReady();
  }

  watchLink(page, session, stop, signal);
  runFrames(view.isFree, drawFrame, signal).catch((error: unknown) => stop(noticeOfFailure(error)));
}
