import type { Session } from '@portalspace/client';
import { pointAhead } from '../cameras/camera.ts';
import type { Rig } from '../cameras/rig.ts';
import type { Command } from '../input/intent.ts';
import { browserMemory } from '../memory.ts';
import { QUALITIES, type Quality } from '../page-options.ts';
import type { WorldView } from '../view/world-view.ts';
import { linkToViewpoint } from '../viewpoint.ts';
import type { HudActions, Page, Readings } from './state.ts';

/** Enough to scroll back through a conversation. Older lines are dropped. */
const CHAT_LINES_MAX = 100;
const READINGS_EVERY_MS = 250;
/** Far enough that rounding a link to centimetres does not turn its view. */
const LINK_TARGET_METERS = 100;

interface Parts {
  page: Page;
  session: Session;
  view: WorldView;
  rig: Rig;
  invite: string | undefined;
  quality: Quality;
  distance: number | undefined;
  command(command: Command): void;
}

export function rememberedQuality(): Quality {
  return QUALITIES.find((quality) => quality === browserMemory.get('quality')) ?? 'auto';
}

export const rememberedDistance = (): number | undefined => Number(browserMemory.get('distance')) || undefined;

function createActions({ page, session, view, rig, invite, command }: Parts): HudActions {
  return {
    command,
    finishTyping(text) {
      if (text.trim()) session.say(text.trim());
      page.setHud({ typing: undefined });
    },
    setQuality(quality) {
      view.setQuality(quality);
      browserMemory.set('quality', quality);
      page.setHud({ quality });
    },
    setDistance(distance) {
      view.setViewDistance(distance);
      browserMemory.set('distance', String(distance ?? ''));
      page.setHud({ distance });
    },
    linkToViewpoint() {
      const { eye, aim } = rig.shot;
      const target = pointAhead(eye, aim, LINK_TARGET_METERS);
      return linkToViewpoint(location.href, { eye, target, cell: eye.cell }, invite);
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

/** Puts the HUD on the page, and keeps its chat and its overlay current until `signal` aborts. */
export function startHud(parts: Parts, signal: AbortSignal): void {
  const { page, session, view, rig, quality, distance } = parts;
  const actions = createActions(parts);
  const worldName = session.world.name;
  page.set({
    hud: { actions, worldName, playerName: session.me?.name, camera: rig.camera.mode, quality, distance, chat: [] },
  });
  document.title = `${worldName} · Portalspace`;

  let key = 0;
  session.on('chat', (line) => {
    page.setHud({ chat: [...(page.state.hud?.chat ?? []), { ...line, key: key++ }].slice(-CHAT_LINES_MAX) });
  });
  const timer = setInterval(() => {
    if (page.state.hud?.readings) page.setHud({ readings: takeReadings(session, view, rig) });
  }, READINGS_EVERY_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
}
