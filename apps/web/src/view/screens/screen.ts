import type { Backend, Preset } from '@portalspace/frame';

/** The canvas that the world shows on, with one of the two back ends. */
export interface Screen {
  readonly backend: Backend;
  /** Whether a picture shows only by the time that the screen is free again. */
  readonly isDeferred: boolean;
  /** What it makes of a quality's preset. */
  adapt(preset: Preset): Preset;
  /** Whether it has caught up, so that another frame is worth describing. */
  isFree(nowMs: number): boolean;
  /** Call before each frame. It sizes the picture from the canvas's CSS size. Only the rasteriser has a `palette`. */
  prepare(preset: Preset, palette: readonly number[] | undefined): void;
  /** Call after each frame. */
  finish(nowMs: number): void;
}

export type RendererName = 'gl' | 'cpu';

export interface ScreenOptions {
  /** Fixes the side of the rasteriser's pixels, in the screen's. */
  pixel: number | undefined;
  antialias: boolean;
  /** Until `signal` aborts, this is called when what was made for the screen no longer serves. */
  onLost(): void;
  signal: AbortSignal;
}

/** One renderer's code, which is fetched only by a page that uses it. Each gives nothing if the browser cannot start it. */
export interface RendererKit {
  openScreen(canvas: HTMLCanvasElement, options: ScreenOptions): Screen | undefined;
  openInset(canvas: HTMLCanvasElement): Backend | undefined;
}
