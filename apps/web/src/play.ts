// Wires an open session to the view, the controls and the HUD.
import type { Effect, Session } from '@portalspace/client';
import { showArrival, watchStandstill } from './arrival.ts';
import { createBuildGate } from './build/gate.ts';
import { pointAhead } from './cameras/camera.ts';
import { createRig } from './cameras/rig.ts';
import { createShake } from './cameras/shake.ts';
import { createControls } from './controls.ts';
import { createFacing } from './facing.ts';
import { runFrames } from './frame-loop.ts';
import { createSignage } from './hud/signage.ts';
import { startHud, takeReadings } from './hud/start-hud.ts';
import type { Notice, Page } from './hud/state.ts';
import type { Gamepads } from './input/gamepad.ts';
import { noticeOfClosing, noticeOfFailure } from './notices.ts';
import type { PageOptions } from './page-options.ts';
import { recallSettings } from './settings.ts';
import type { Listener } from './sound/hearing.ts';
import { createSoundscape } from './sound/soundscape.ts';
import { createSpeaker } from './sound/speaker.ts';
import { createWorldSounds } from './sound/world-sounds.ts';
import { createWorldView } from './view/world-view.ts';

/** Effects wait for the next frame up to this many; older ones are then dropped. */
const EFFECTS_WAITING_MAX = 256;

/** Returns a function that takes the effects that have come since it was last called. A hidden tab misses them. */
function collectEffects(session: Session): () => Effect[] {
  const waiting: Effect[] = [];
  session.on('effect', (effect) => {
    if (!document.hidden && waiting.push(effect) > EFFECTS_WAITING_MAX) waiting.shift();
  });
  return () => waiting.splice(0);
}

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
  const { flat, timeOfDay, invite, quality = remembered.quality, distance = remembered.distance } = options;
  const view = createWorldView({ canvas, world: session.world, flat, quality, viewDistance: distance || undefined });
  session.on('revised', view.revise);
  const rig = createRig(session, options.viewpoint, session.world.spawn);
  session.setViewpoint(rig.shot.eye);
  session.on('teleported', ({ heading }) => rig.arrive(heading));
  const toggleReadings = (): void =>
    page.setHud({ readings: page.state.hud?.readings ? undefined : takeReadings(session, view, rig) });
  const build = createBuildGate({ canvas, page, session, view, rig }, signal);
  const controls = createControls(
    { canvas, page, session, rig, gamepads, toggleReadings, toggleBuilding: build.toggle },
    signal,
  );
  const speaker = createSpeaker(session.world, signal);
  speaker.setVolume(remembered.volume);
  startHud(
    { page, session, view, rig, invite, settings: { ...remembered, quality, distance }, speaker, controls },
    signal,
  );

  const showStandstill = watchStandstill(page);
  const face = createFacing();
  const shake = createShake();
  const takeEffects = collectEffects(session);
  const showSigns = createSignage(document.getElementById('signs')!, session, signal);
  const listener = (): Listener => ({
    position: (rig.camera.mode !== 'fly' && session.me?.position) || rig.shot.eye,
    heading: rig.camera.aim.heading,
  });
  const placeSounds = createSoundscape(session, speaker, listener);
  const playWorldSounds = createWorldSounds(session.world, speaker);

  function stop(notice: Notice): void {
    if (signal.aborted) return;
    playing.abort();
    page.showNotice(notice);
    void session.close();
    view.dispose();
  }

  function drawFrame(nowMs: number): void {
    const { eye, aim, hidesAvatar, seesThrough } = controls.advance();
    const { me, space, spaceReady, worldSeconds } = session;
    const effects = takeEffects();
    const others = [...session.entities.values()].filter(
      (entity) => entity !== me && !seesThrough?.includes(entity.id),
    );
    const entities = !me
      ? others
      : hidesAvatar
        ? others.filter(({ look }) => look?.attachment?.entityId !== me.id)
        : [face(me, nowMs), ...others];
    const shakes = page.state.hud?.settings.shake ? effects.filter((effect) => effect.type === 'shake') : [];
    const camera = { eye, target: pointAhead(eye, shake(aim, shakes, nowMs), 1), cell: eye.cell };
    view.draw({ camera, entities: build.stage(entities), effects, worldSeconds, timeOfDay, nowMs });
    build.annotate();
    if (options.hud) showSigns({ eye, heading: aim.heading, space, view, size: canvas, others, effects, nowMs });
    placeSounds();
    playWorldSounds(view.audible, listener(), nowMs / 1000);
    showArrival(page, session.world.name, view.progress, view.ready && spaceReady);
    showStandstill(view.ready, nowMs);
    if (view.ready && page.state.screen?.kind !== 'loading') session.reportReady();
  }

  watchLink(page, session, stop, signal);
  // A canvas has one context, so this is the view's.
  runFrames(canvas.getContext('webgl2')!, drawFrame, signal).catch((error: unknown) => stop(noticeOfFailure(error)));
}
