import type { Page } from './hud/state.ts';

/** As long as the `leaving` animation in screens.css. */
const FADE_MS = 350;
/** Without a GPU, painting the bar on every frame would slow the loading that it shows. */
const BAR_STEPS = 25;
/** The picture may stand still for this long before the page says why. */
const MOMENT_MS = 400;

/** Call after each frame: it fills the loading bar, and takes the screen away once the world is `ready`. */
export function showArrival(page: Page, worldName: string, progress: number, ready: boolean): void {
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

/** Call the result after each frame. After a far teleport nothing is drawn until the new place has loaded. */
export function watchStandstill(page: Page): (isDrawn: boolean, nowMs: number) => void {
  let drawnMs = Infinity;
  return (isDrawn, nowMs) => {
    if (isDrawn) drawnMs = nowMs;
    const veiled = !page.state.screen && nowMs - drawnMs > MOMENT_MS;
    if (veiled !== (page.state.veiled ?? false)) page.set({ veiled });
  };
}
