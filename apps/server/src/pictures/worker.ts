// The thread that draws one picture.
import { readFileSync } from 'node:fs';
import { format } from 'node:util';
import { readGlimpse } from '@portalspace/client';
import { builtFile, callParent } from '@portalspace/common/node';
import { drawStill } from '@portalspace/web/still';
import type { HostCalls, WorkerCalls } from './calls.ts';

const NO_CONTENT = 204;

const compile = (name: string): WebAssembly.Module => new WebAssembly.Module(readFileSync(builtFile(name)));

async function fetchAsset(url: string): Promise<Response> {
  const { pathname, search } = new URL(url);
  const { status, body } = await host.fetch(pathname + search);
  return new Response(status === NO_CONTENT ? null : body, { status });
}

const calls: WorkerCalls = {
  draw: (world, sight) =>
    drawStill(sight, readGlimpse(world, sight.frame, { fetch: fetchAsset }), {
      rasteriser: compile('raster.wasm'),
      webpDecoder: compile('webp-decoder.wasm'),
    }),
};
const host = callParent<HostCalls>(calls, { isBatched: true });

// The stage says so what is missing or damaged.
console.warn = (...parts: unknown[]) => void host.warn(format(...parts));
// And the jobs so that a type of world's code has not come, which also fails the job.
globalThis.reportError ??= () => {};
