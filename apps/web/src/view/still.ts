// Stages one picture on the caller's own thread, with no page around it.
import { init as startDecoder } from '@jsquash/webp/decode.js';
import type { Glimpse } from '@portalspace/client';
import { createStillRenderer } from '@portalspace/draw-cpu';
import { type Backend, forRasteriser, presetFor } from '@portalspace/frame';
import type { Sight } from '@portalspace/protocol';
import type { Pixels } from '@portalspace/space';
import { loadVehicleKit } from '../vehicles/kit.ts';
import { createChangeFlag } from './cache.ts';
import { createStage, EXACT_AT_ANY_DISTANCE } from './stage.ts';
import { createStore } from './store.ts';
import { runJob, runJobsWith } from './worker-link.ts';
import { jobs } from './worker/jobs.ts';

export interface Modules {
  rasteriser: WebAssembly.Module;
  webpDecoder: WebAssembly.Module;
}

/** The stage's clock moves by so much at each step. That is long enough to call for a round of loading. */
const LOADING_STEP_MS = 600;
/** After the loading, figures have this long to take up their poses, and particles to spread. */
const RUN_UP = { frames: 20, frameMs: 50 };

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/**
 * Runs jobs here, and answers them in the order of asking, so that the picture does not depend on which was quicker.
 * The function that it returns waits until there are none.
 */
function runJobsInTurn(): () => Promise<void> {
  let last: Promise<unknown> = Promise.resolve();
  runJobsWith((job, args) => {
    const running = (jobs[job] as (...given: unknown[]) => Promise<unknown>)(...args);
    const answered = Promise.allSettled([last, running]).then(() => running);
    last = answered.catch(() => {});
    return answered;
  });
  return async () => {
    for (let awaited; awaited !== last;) {
      await (awaited = last);
      await pause();
    }
  };
}

/** A thread can draw only one, since the jobs keep what they have read of their world. */
export async function drawStill(sight: Sight, { world, entities, view }: Glimpse, modules: Modules): Promise<Pixels> {
  const { eye, target, width, height, flat, worldSeconds, timeOfDay } = sight;
  const untilIdle = runJobsInTurn();
  // Code that arrived later would do so at a step that depends on the machine's speed.
  await Promise.all([
    (startDecoder as (module: WebAssembly.Module) => Promise<void>)(modules.webpDecoder),
    entities.length > 0 && import('./figure-kit.ts'),
    entities.some(({ cab }) => cab) && loadVehicleKit(),
  ]);
  const environment = await runJob('environment', world);

  let picture: Pixels | undefined;
  const createRenderer: Backend['createRenderer'] = (options) => {
    const renderer = createStillRenderer(modules.rasteriser, options);
    return {
      images: renderer.images,
      draw(frame) {
        const { counts, rgba } = renderer.draw(frame, width, height, flat ? undefined : view.palette);
        picture = { width, height, rgba };
        return counts;
      },
      destroy() {},
    };
  };
  const preset = { ...forRasteriser(presetFor('low')), ...(flat && EXACT_AT_ANY_DISTANCE) };
  const changes = createChangeFlag();
  const store = createStore(world, changes.raise);
  const stage = createStage({ createRenderer, world, environment, store, preset, flat, changes, isPatient: true });

  let nowMs = 0;
  /** Whether all is loaded that has been asked for. */
  async function rehearse(stepMs: number): Promise<boolean> {
    const { progress } = show((nowMs += stepMs), true);
    changes.take();
    await untilIdle();
    return !changes.take() && progress === 1;
  }
  function show(atMs: number, isRehearsal: boolean): ReturnType<typeof stage.draw> {
    const camera = { eye, target, cell: eye.cell };
    return stage.draw({ camera, entities, worldSeconds, timeOfDay, nowMs: atMs, isRehearsal }, width / height);
  }

  // What is behind the eye or merely finer is asked for only in the round after the first that is whole.
  for (let wholeRounds = 0; wholeRounds < 2;) wholeRounds = (await rehearse(LOADING_STEP_MS)) ? wholeRounds + 1 : 0;
  for (let frame = 0; frame < RUN_UP.frames; frame++) await rehearse(RUN_UP.frameMs);
  show(nowMs + RUN_UP.frameMs, false);
  return picture!;
}
