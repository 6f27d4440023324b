import type { Page } from './hud/state.ts';
import type { WorldView } from './view/world-view.ts';

/** As long as the `leaving` animation in screens.css. */
const FADE_MS = 350;
/** Without a GPU, painting the bar on every frame would slow the loading that it shows. */
const BAR_STEPS = 25;
/** The picture may stand still for this long before the page says why. */
const MOMENT_MS = 400;
/** A world that takes longer than this to load gets the screen with the bar, in place of the veil. */
const CROSSING_MS_MAX = 2000;

/** Covers the picture while a world or a place is loading. */
export interface Curtain {
  /** The player has travelled, and the picture is of the world that they have left. */
  drop(nowMs: number): void;
  /** Call after each frame. Returns whether the player can see where they are. */
  update(frame: { worldName: string; view: WorldView; spaceReady: boolean; nowMs: number }): boolean;
}

/** Fills the loading bar, and takes the screen away once the world is `ready`. */
function showArrival(page: Page, worldName: string, progress: number, ready: boolean): void {
  const { screen, bare } = page.state;
  if (screen?.kind !== 'loading' || screen.leaving) return;
  if (!ready) {
    // The bar never runs backwards, though the view keeps finding more to load.
    const shown = Math.max(screen.progress, (1 + Math.floor((BAR_STEPS - 2) * progress)) / BAR_STEPS);
    if (shown !== screen.progress) page.set({ screen: { kind: 'loading', worldName, progress: shown } });
    return;
  }
  const leaving = { kind: 'loading', worldName, progress: 1, leaving: true } as const;
  page.set({ screen: leaving });
  setTimeout(() => page.state.screen === leaving && page.set({ screen: undefined }), bare ? 0 : FADE_MS);
}

export function createCurtain(page: Page): Curtain {
  let drawnMs = Infinity;
  let crossedMs: number | undefined;
  return {
    drop(nowMs) {
      crossedMs = nowMs;
      const { screen } = page.state;
      page.set({ veiled: true, screen: screen?.kind === 'loading' && screen.leaving ? undefined : screen });
    },
    update({ worldName, view, spaceReady, nowMs }) {
      const hasArrived = view.ready && spaceReady;
      if (hasArrived) crossedMs = undefined;
      if (crossedMs !== undefined && nowMs - crossedMs > CROSSING_MS_MAX && !page.state.screen)
        page.set({ screen: { kind: 'loading', worldName, progress: 0 } });
      showArrival(page, worldName, view.progress, hasArrived);
      // After a far teleport nothing is drawn until the new place has loaded.
      if (view.ready) drawnMs = nowMs;
      const veiled = !page.state.screen && (crossedMs !== undefined || nowMs - drawnMs > MOMENT_MS);
      if (veiled !== (page.state.veiled ?? false)) page.set({ veiled });
      return view.ready && !veiled && page.state.screen?.kind !== 'loading';
    },
  };
}
