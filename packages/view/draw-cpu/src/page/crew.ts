// Shows frames on a canvas, which workers draw a strip each.
import type { Backend, Renderer, RendererOptions } from '@portalspace/frame';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Drawing } from '../drawing.ts';
import { createRecorder } from '../recorder.ts';
import { paletteOf, stripOptionsOf } from '../still.ts';
import type { StripPixels } from '../strip.ts';
import type { StripJobs } from './worker.ts';

/** Its renderers' `draw` only starts a picture, which shows a little later. */
export interface CrewBackend extends Backend {
  /** For the pictures that follow. A `palette` of 0xRRGGBB colours takes the place of the fitted one. */
  prepare(width: number, height: number, palette: readonly number[] | undefined): void;
  /** A picture is under way. It throws if one has failed. */
  isBusy(): boolean;
}

/** Each has its own copy of the meshes and images, and all of them work on what crosses their borders. */
const WORKERS_MAX = 4;
/** How often the palette is held against the picture. */
const SAMPLING_MS = 700;

type Link = BirpcReturn<StripJobs>;

function startWorker(): { worker: Worker; link: Link } {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const link = createBirpc<StripJobs>(
    {},
    {
      post: (message: { a?: unknown[] }) =>
        worker.postMessage(message, message.a?.filter((given) => given instanceof ArrayBuffer) ?? []),
      on: (listener) => worker.addEventListener('message', ({ data }) => listener(data)),
      timeout: -1,
    },
  );
  worker.addEventListener('error', () => link.$close(new Error("The rasteriser's worker could not start.")));
  return { worker, link };
}

/** Draws pictures one at a time, and keeps their palette. */
function createPainter(
  links: Link[],
  isExact: boolean,
): (drawing: Drawing, given: readonly number[] | undefined) => Promise<StripPixels[]> {
  let lastGiven: string | undefined;
  let fitted: Uint32Array | undefined;
  /** Their buffers go back to the workers, since fresh memory for each picture is slow. */
  let shown: StripPixels[] = [];
  let sampled = { ms: -Infinity, width: 0 };

  return async (drawing, given) => {
    const hasChanged = given?.join() !== lastGiven;
    const isDue = performance.now() - sampled.ms > SAMPLING_MS || drawing.width !== sampled.width;
    const wantsSamples = !given && (isExact || hasChanged || isDue);
    lastGiven = given?.join();
    const drawn = await Promise.all(
      links.map((link, strip) => link.draw(drawing, wantsSamples, shown[strip]?.rgba.buffer)),
    );
    let palette = given && hasChanged ? paletteOf(given) : undefined;
    if (wantsSamples) {
      sampled = { ms: performance.now(), width: drawing.width };
      const fresh = await links[0].keepPalette(Uint32Array.from(drawn.flatMap(({ samples }) => [...samples!])));
      fitted = fresh ?? fitted;
      palette = hasChanged ? fitted : fresh;
    }
    const finished = palette ? await Promise.all(links.map((link) => link.recolor(palette))) : drawn;
    return (shown = finished.map(({ pixels }) => pixels!));
  };
}

/** `onShown` is told how long each picture took. */
export function openCrewBackend(
  canvas: HTMLCanvasElement,
  module: WebAssembly.Module,
  onShown: (ms: number) => void,
): CrewBackend {
  const context = canvas.getContext('2d', { alpha: false })!;
  // One core is left to the page.
  const count = Math.max(1, Math.min(WORKERS_MAX, navigator.hardwareConcurrency - 1));
  const crew = Array.from({ length: count }, startWorker);
  const links = crew.map(({ link }) => link);
  let next: { width: number; height: number; palette: readonly number[] | undefined };
  let underWay = 0;
  let failure: unknown;

  function track(work: Promise<unknown>): void {
    underWay++;
    void work.catch((error: unknown) => (failure ??= error)).finally(() => underWay--);
  }

  function show(strips: StripPixels[], { width, height }: Drawing): void {
    // Only now, since a change of size wipes the canvas.
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    for (const strip of strips)
      if (strip.width > 0) context.putImageData(new ImageData(strip.rgba, strip.width), strip.left, 0);
  }

  function createRenderer(options: RendererOptions): Renderer {
    const recorder = createRecorder(options.preset);
    const paint = createPainter(links, options.flat);
    let last: Promise<unknown> = Promise.all(
      links.map((link, strip) => link.open({ ...stripOptionsOf(module, options), strip, count })),
    );
    let isDestroyed = false;
    track(last);
    return {
      images: recorder.images,
      draw(frame) {
        const { width, height, palette } = next;
        const { drawing, counts } = recorder.record(frame, width, height);
        const startedMs = performance.now();
        last = last.then(async () => {
          if (isDestroyed) return;
          show(await paint(drawing, palette), drawing);
          onShown(performance.now() - startedMs);
        });
        track(last);
        return counts;
      },
      destroy: () => void (isDestroyed = true),
    };
  }

  return {
    name: 'cpu',
    createRenderer,
    prepare: (width, height, palette) => void (next = { width, height, palette }),
    isBusy() {
      if (failure) throw failure;
      return underWay > 0;
    },
    isLost: () => false,
    release: () => crew.forEach(({ worker }) => worker.terminate()),
  };
}
