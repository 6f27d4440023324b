// Stages pictures on the caller's own thread, with no page around it.
import { init as startDecoder } from '@jsquash/webp/decode.js';
import type { Glimpse } from '@portalspace/client';
import { createStillRenderer } from '@portalspace/draw-cpu';
import { type Backend, forRasteriser, presetFor } from '@portalspace/frame';
import type { Sight } from '@portalspace/protocol';
import type { Pixels } from '@portalspace/space';
import { loadVehicleKit } from './vehicles/kit.ts';
import { createChangeFlag } from './cache.ts';
import { createStage, EXACT_AT_ANY_DISTANCE } from './stage.ts';
import { runJobsHere, type StillJobs } from './still-jobs.ts';
import { createStore } from './store.ts';
import { filesKeyOf, runJob } from './worker-link.ts';

export interface Modules {
  rasteriser: WebAssembly.Module;
  webpDecoder: WebAssembly.Module;
}

/** The stage's clock moves by so much at each step. That is long enough to call for a round of loading. */
const LOADING_STEP_MS = 600;
/** After the loading, figures have this long to take up their poses, and particles to spread. */
const RUN_UP = { frames: 20, frameMs: 50 };

/** Gives nothing for a world other than the first that it was given. That needs another thread. */
export type DrawStill = (sight: Sight, glimpse: Glimpse) => Promise<Pixels | undefined>;

/** Once for each thread, since the jobs keep what they have read of their world. Draw one picture at a time. */
export async function openStills({ rasteriser, webpDecoder }: Modules): Promise<DrawStill> {
  await (startDecoder as (module: WebAssembly.Module) => Promise<void>)(webpDecoder);
  const jobs = runJobsHere();
  let ownKey: string | undefined;
  return async (sight, glimpse) => {
    const key = filesKeyOf(glimpse.world) + glimpse.world.materials.json;
    if (key !== (ownKey ??= key)) return undefined;
    jobs.age();
    return drawStill(sight, glimpse, rasteriser, jobs);
  };
}

async function drawStill(sight: Sight, glimpse: Glimpse, module: WebAssembly.Module, jobs: StillJobs): Promise<Pixels> {
  const { eye, target, width, height, flat, worldSeconds, timeOfDay } = sight;
  const { world, entities, view } = glimpse;
  // Code that arrived later would do so at a step that depends on the machine's speed.
  if (entities.length > 0) await import('./figure-kit.ts');
  if (entities.some(({ cab }) => cab)) await loadVehicleKit();
  const environment = await runJob('environment', world);

  let picture: Pixels | undefined;
  const createRenderer: Backend['createRenderer'] = (options) => {
    const renderer = createStillRenderer(module, options);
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
    await jobs.idle();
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
