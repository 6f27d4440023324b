// Keeps the screen that the world shows on, and changes it when the player or the game chooses the other renderer.
import { isEmulated } from '@portalspace/frame';
import { deviceName, importRasteriser, type RendererName, useRasteriser } from '../device.ts';
import { openGlScreen } from './gl.ts';
import type { Screen } from './screen.ts';

export interface Screens {
  /** The screen for this wish, or nothing while that is loading. Without a wish, the device decides. */
  choose(wish: RendererName | undefined): Screen | undefined;
  close(): void;
}

export interface ScreensOptions {
  canvas: HTMLCanvasElement;
  pixel: number | undefined;
  antialias: boolean;
  /** What was made for the screen in use no longer serves. */
  onLost(): void;
}

/** A graphics context that stays lost for this long has failed. */
const LOST_MS_MAX = 10_000;

export function createScreens({ canvas, pixel, antialias, onLost }: ScreensOptions): Screens {
  const listening = new AbortController();
  const opened = new Map<RendererName, Screen | undefined>();
  let cover: HTMLCanvasElement | undefined;
  let canvasOwner: RendererName | undefined;
  let present: Screen | undefined;
  let failure: unknown;
  let [hasGlFailed, workedMs] = [deviceName() === undefined, Infinity];

  /** A canvas keeps its first kind of context, so the second renderer gets another, through which input passes. */
  function canvasFor(name: RendererName): HTMLCanvasElement {
    if ((canvasOwner ??= name) === name) return canvas;
    canvas.after((cover ??= Object.assign(document.createElement('canvas'), { className: 'cover' })));
    return cover;
  }

  function openGl(): Screen | undefined {
    if (!opened.has('gl'))
      opened.set('gl', openGlScreen(canvasFor('gl'), { antialias, recovery: { onLost, signal: listening.signal } }));
    const screen = opened.get('gl');
    if (!screen && canvasOwner === 'gl') canvasOwner = undefined;
    if (!screen?.backend.isLost() || screen !== present) workedMs = performance.now();
    hasGlFailed = !screen || performance.now() - workedMs > LOST_MS_MAX;
    return hasGlFailed ? undefined : screen;
  }

  function openCpu(): Screen | undefined {
    if (failure) throw failure;
    if (!opened.has('cpu')) {
      opened.set('cpu', undefined);
      importRasteriser().then(
        (rasteriser) => listening.signal.aborted || opened.set('cpu', rasteriser.openScreen(canvasFor('cpu'), pixel)),
        (error: unknown) => (failure = error),
      );
    }
    return opened.get('cpu');
  }

  return {
    choose(wish) {
      const wantsGl = !hasGlFailed && (wish ?? (isEmulated(deviceName()!) ? 'cpu' : 'gl')) === 'gl';
      const screen = (wantsGl ? openGl() : undefined) ?? openCpu();
      if (screen === present) return screen;
      onLost();
      present = screen;
      const name = screen?.backend.name ?? 'cpu';
      if (cover) cover.hidden = name === canvasOwner;
      document.documentElement.dataset.renderer = name;
      useRasteriser(name === 'cpu');
      return screen;
    },
    close() {
      listening.abort();
      opened.get('cpu')?.backend.release();
    },
  };
}
