// Keeps the screen that the world shows on, and changes it when the player or the game chooses the other renderer.
import { isEmulated } from '@portalspace/frame';
import { deviceName, useKit } from '../device.ts';
import type { RendererKit, RendererName, Screen, ScreenOptions } from './screen.ts';

/** Gives the screen for a wish, or nothing while its renderer is loading. Without a wish, the device decides. */
export type Screens = (wish: RendererName | undefined) => Screen | undefined;

const MODULES = { gl: () => import('./gl.ts'), cpu: () => import('./cpu.ts') };
/** A graphics context that stays lost for this long has failed. */
const LOST_MS_MAX = 10_000;

export function createScreens(canvas: HTMLCanvasElement, options: ScreenOptions): Screens {
  const kits = new Map<RendererName, RendererKit | undefined>();
  const screens = new Map<RendererName, Screen>();
  let cover: HTMLCanvasElement | undefined;
  let present: Screen | undefined;
  const failures = new Map<RendererName, unknown>();
  let lostMs: number | undefined;
  if (deviceName() === undefined) failures.set('gl', new Error('This browser has no WebGL 2.'));
  // A browser may take the context from a hidden tab, and gives it back only some time after the tab shows again.
  document.addEventListener('visibilitychange', () => (lostMs = undefined), { signal: options.signal });

  function kitOf(name: RendererName): RendererKit | undefined {
    if (!kits.has(name)) {
      kits.set(name, undefined);
      MODULES[name]()
        .then(async ({ loadKit }) => kits.set(name, await loadKit()))
        .catch((error: unknown) => failures.set(name, error));
    }
    return kits.get(name);
  }

  function open(name: RendererName, kit: RendererKit): Screen | undefined {
    // A canvas keeps its first kind of context, so the second renderer gets another, through which input passes.
    const own = screens.size === 0 ? canvas : Object.assign(document.createElement('canvas'), { className: 'cover' });
    const screen = kit.openScreen(own, options);
    if (!screen) return undefined;
    if (own !== canvas) canvas.after((cover = own));
    screens.set(name, screen);
    return screen;
  }

  function show(name: RendererName, kit: RendererKit, screen: Screen): void {
    options.onLost();
    present = screen;
    if (cover) cover.hidden = name === screens.keys().next().value;
    document.documentElement.dataset.renderer = name;
    useKit(kit);
  }

  /** If one renderer has failed, the other takes its place. */
  function nameFor(wish: RendererName | undefined): RendererName {
    const first = wish ?? (isEmulated(deviceName() ?? '') ? 'cpu' : 'gl');
    const name = ([first, 'gl', 'cpu'] as const).find((each) => !failures.has(each));
    if (!name) throw failures.get('cpu');
    return name;
  }

  return (wish) => {
    const name = nameFor(wish);
    const kit = kitOf(name);
    if (!kit) return undefined;
    const screen = screens.get(name) ?? open(name, kit);
    lostMs = screen?.backend.isLost() ? (lostMs ?? performance.now()) : undefined;
    if (!screen || performance.now() - (lostMs ?? Infinity) > LOST_MS_MAX)
      failures.set(name, new Error('WebGL 2 has failed.'));
    if (screen && screen !== present) show(name, kit, screen);
    return screen;
  };
}
