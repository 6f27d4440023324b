import type { ClientEntity, Effect, Session } from '@portalspace/client';
import { createFloaters } from './floaters.ts';
import { type Box, boxesOfHud } from './free-space.ts';
import { showLabels } from './labels.ts';
import { showMarkers } from './markers.ts';
import { choosePlates, showPlates } from './name-plates.ts';
import type { SignScene } from './signs.ts';

export interface SignFrame extends SignScene {
  /** The camera's. */
  heading: number;
  /** All but the player. */
  others: ClientEntity[];
  effects: Effect[];
  nowMs: number;
}

/** Where the HUD is, and who is behind a wall, are found out only this often. */
const SURVEY_MS = 100;

/** Shows labels, plates, markers and floaters in `root` until `signal` aborts. Call the result after drawing each frame. */
export function createSignage(root: HTMLElement, session: Session, signal: AbortSignal): (frame: SignFrame) => void {
  const [labels, plates, markers, floaters] = Array.from({ length: 4 }, () =>
    root.appendChild(document.createElement('div')),
  );
  const showFloaters = createFloaters(floaters);
  signal.addEventListener('abort', () => root.replaceChildren());
  let survey = { ms: -Infinity, hud: [] as Box[], inSight: new Map<number, boolean>() };
  return ({ heading, others, effects, nowMs, ...frame }) => {
    if (nowMs - survey.ms >= SURVEY_MS) survey = { ms: nowMs, hud: boxesOfHud(), inSight: new Map() };
    // Read once, since reading it after a change would lay the page out again.
    const scene = { ...frame, size: { clientWidth: frame.size.clientWidth, clientHeight: frame.size.clientHeight } };
    const taken = showMarkers(markers, session, { ...scene, heading, taken: survey.hud });
    showLabels(labels, session, scene, taken);
    showPlates(plates, choosePlates(others, scene, survey.inSight), taken);
    const begun = effects.filter((effect) => effect.type === 'floater');
    showFloaters(begun, session.entities, scene, nowMs);
  };
}
