// The thread that draws pictures.
import { readFileSync } from 'node:fs';
import { format } from 'node:util';
import { readGlimpse } from '@portalspace/client';
import { builtFile, callParent } from '@portalspace/common/node';
import { openStills } from '@portalspace/stage/still';
import type { HostCalls, WorkerCalls } from './calls.ts';

const NO_CONTENT = 204;

const compile = (name: string): WebAssembly.Module => new WebAssembly.Module(readFileSync(builtFile(name)));

async function fetchAsset(url: string): Promise<Response> {
  const { pathname, search } = new URL(url);
  const { status, body } = await host.fetch(pathname + search);
  return new Response(status === NO_CONTENT ? null : body, { status });
}

const opening = openStills({ rasteriser: compile('raster.wasm'), webpDecoder: compile('webp-decoder.wasm') });
const calls: WorkerCalls = {
  draw: async (world, sight) => (await opening)(sight, readGlimpse(world, sight.frame, { fetch: fetchAsset })),
};
const host = callParent<HostCalls>(calls, { isBatched: true });

// This is how the stage tells of what is missing or damaged.
console.warn = (...parts: unknown[]) => void host.warn(format(...parts));
// A browser has this, and a job calls it before it rejects with the same error.
globalThis.reportError ??= () => {};
