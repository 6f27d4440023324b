import type { Session } from '@portalspace/client';
import { pointAhead } from '../cameras/camera.ts';
import type { Rig } from '../cameras/rig.ts';
import type { Controls } from '../controls.ts';
import { face } from '../face.ts';
import { linkToAnotherPlayer } from '../identity.ts';
import { bindingsFor } from '../offered.ts';
import { dropFromAddress } from '../page-options.ts';
import { choosePrompt } from '../prompt.ts';
import { rememberSettings, type Settings } from '../settings.ts';
import type { Speaker } from '../sound/speaker.ts';
import { sessionUntil } from '../stand-ins.ts';
import { createGauges } from '../vehicles/gauges.ts';
import type { WorldView } from '../view/world-view.ts';
import { linkToViewpoint } from '../viewpoint.ts';
import { createPictures } from './pictures.ts';
import type { HudActions, HudState, Page, Readings } from './state.ts';

/** Enough to scroll back through a conversation. Older lines are dropped. */
const CHAT_LINES_MAX = 100;
const NEXT_LINE_MS = 120;
const READINGS_EVERY_MS = 250;
const PROMPT_EVERY_MS = 100;
const MAPS_RETRY_MS = 10_000;
/** Far enough that rounding a link to centimetres does not turn its view. */
const LINK_TARGET_METERS = 100;

interface Parts {
  page: Page;
  session: Session;
  view: WorldView;
  rig: Rig;
  invite: string | undefined;
  settings: Settings;
  speaker: Speaker;
  controls: Controls;
}

function createActions({ page, session, view, rig, invite, speaker, controls }: Parts): HudActions {
  return {
    press: controls.press,
    touch: controls.touch,
    answer: (id, choice) => session.answer(id, choice),
    submit: (id, values) => session.submit(id, values),
    fetchPicture: createPictures(session),
    chooseChannel: (name) => page.setHud({ channel: session.ui.channels.find((channel) => channel.name === name) }),
    complete: (text) => session.complete(text),
    finishTyping(text) {
      const line = text.trim();
      if (line) session.say(line, { channel: line.startsWith('/') ? undefined : page.state.hud?.channel?.name });
      page.setHud({ typing: undefined });
    },
    changeSettings(change) {
      const settings = { ...page.state.hud!.settings, ...change };
      if (change.quality) view.setQuality(change.quality);
      view.setViewDistance(settings.distance || undefined);
      speaker.setVolume(settings.volume);
      rememberSettings(change);
      dropFromAddress(Object.keys(change));
      page.setHud({ settings, bindings: bindingsFor(settings.keys, session.ui) });
    },
    openAnotherPlayer() {
      // A tab would hide this one, whose avatar then rests.
      const size = `width=${Math.round(screen.availWidth / 2)},height=${Math.round(screen.availHeight * 0.6)}`;
      const present = [...session.entities.values()].map(({ name }) => name);
      open(linkToAnotherPlayer(session.me?.name ?? '', present, invite), '_blank', `noopener,popup,${size}`);
    },
    travel(command) {
      session.say(command);
      if (rig.camera.mode === 'fly') controls.press('fly');
    },
    flyTo(viewpoint) {
      rig.flyTo(viewpoint);
      page.setHud({ camera: rig.camera.mode });
    },
    setFlySpeed(flySpeed) {
      rig.pace.metersPerSecond = flySpeed;
      page.setHud({ flySpeed });
    },
    linkToViewpoint() {
      if (!session.ui.view.fly)
        return new URL(invite ? `?invite=${encodeURIComponent(invite)}` : '.', location.href).href;
      const { eye, aim } = rig.shot;
      const target = pointAhead(eye, aim, LINK_TARGET_METERS);
      const { id, home } = session.world;
      return linkToViewpoint(location.href, { eye, target, cell: eye.cell }, invite, id === home ? undefined : id);
    },
  };
}

export function takeReadings(session: Session, view: WorldView, rig: Rig): Readings {
  const { drawCalls, triangles, quality } = view.stats;
  const avatar = session.me && { ...session.me.position };
  return {
    ...session.stats,
    drawCalls,
    triangles,
    quality,
    entities: session.entities.size,
    avatar,
    eye: rig.shot.eye,
  };
}

/** The next line of a conversation comes a tick or two after the last has gone. Waiting for it keeps the HUD from blinking. */
function followUi({ page, session, rig }: Parts): void {
  const isAsking = (ui: Session['ui'] | undefined): boolean => ui?.items.some(({ type }) => type === 'dialog') ?? false;
  let waiting: ReturnType<typeof setTimeout> | undefined;
  function show(): void {
    const { ui } = session;
    clearTimeout(waiting);
    waiting = undefined;
    rig.obey();
    const { settings, sheet } = page.state.hud ?? {};
    page.setHud({
      ui,
      bindings: bindingsFor(settings?.keys ?? {}, ui),
      camera: rig.camera.mode,
      sheet: sheet === 'map' && !ui.view.map ? undefined : sheet,
    });
  }
  session.on('ui', (ui) => {
    if (isAsking(page.state.hud?.ui) && !isAsking(ui)) waiting ??= setTimeout(show, NEXT_LINE_MS);
    else show();
  });
}

/** Puts the HUD on the page, and keeps it current until `signal` aborts. */
export function startHud(parts: Parts, signal: AbortSignal): void {
  const { page, session, view, rig, settings } = parts;
  rig.obey();
  const worldName = session.world.name;
  const small = matchMedia('(width < 36rem), (height < 30rem)');
  const large = matchMedia('(width >= 60rem) and (height >= 44rem)');
  const size = (): HudState['size'] => (small.matches ? 'small' : large.matches ? 'large' : 'medium');
  for (const query of [small, large]) query.addEventListener('change', () => page.setHud({ size: size() }), { signal });
  page.set({
    hud: {
      actions: createActions(parts),
      worldName,
      playerName: session.me?.name,
      camera: rig.camera.mode,
      flySpeed: rig.pace.metersPerSecond,
      flySpeedMax: rig.pace.max,
      device: matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard',
      size: size(),
      settings,
      bindings: bindingsFor(settings.keys, session.ui),
      ui: session.ui,
      chat: [],
      mayBuild: session.mayBuild,
    },
  });
  const titleTab = (): string => (document.title = face.title ?? `${session.world.name} · Portalspace`);
  titleTab();

  let key = 0;
  session.on('chat', (line) => {
    const channel = session.ui.channels.find(({ name }) => name === line.channel)?.label ?? line.channel;
    page.setHud({ chat: [...(page.state.hud?.chat ?? []), { ...line, channel, key: key++ }].slice(-CHAT_LINES_MAX) });
  });
  followUi(parts);

  const readGauges = createGauges(session);
  function refreshPrompt(): void {
    const gauges = readGauges();
    if (gauges !== page.state.hud?.gauges) page.setHud({ gauges });
    const prompt = choosePrompt(session, rig.camera);
    if (prompt?.text !== page.state.hud?.prompt) page.setHud({ prompt: prompt?.text });
  }

  let mapsDueMs = 0;
  let mapped = new AbortController();
  function forgetMaps(): void {
    mapped.abort();
    mapped = new AbortController();
    mapsDueMs = 0;
    const sheet = page.state.hud?.sheet;
    page.setHud({ maps: undefined, sheet: sheet === 'map' ? undefined : sheet });
  }
  session.on('renewed', forgetMaps);
  session.on('travelled', () => {
    forgetMaps();
    titleTab();
    page.setHud({
      worldName: session.world.name,
      channel: undefined,
      camera: rig.camera.mode,
      mayBuild: session.mayBuild,
      prompt: undefined,
    });
  });

  /** The maps wait for the world, so that they take nothing from its first frame. */
  function fetchMaps(): void {
    if (!session.ui.view.map && !session.ui.view.minimap) return;
    if (page.state.screen || page.state.veiled || page.state.bare || performance.now() < mapsDueMs) return;
    mapsDueMs = Infinity;
    const { signal: stay } = mapped;
    import('../map/index.tsx')
      .then(({ createMaps }) => (stay.aborted ? undefined : createMaps(sessionUntil(session, stay), rig)))
      .then(
        (maps) => stay.aborted || page.setHud({ maps }),
        () => (mapsDueMs = performance.now() + MAPS_RETRY_MS),
      );
  }

  const timers = [
    setInterval(fetchMaps, PROMPT_EVERY_MS),
    setInterval(refreshPrompt, PROMPT_EVERY_MS),
    setInterval(() => {
      if (page.state.hud?.readings) page.setHud({ readings: takeReadings(session, view, rig) });
    }, READINGS_EVERY_MS),
  ];
  signal.addEventListener('abort', () => timers.forEach(clearInterval));
}
