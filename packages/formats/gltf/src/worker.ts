// The process that `ModelCompiler` starts. It is given one order at a time.
import { Worker } from 'node:worker_threads';
import { describeFileError } from '@portalspace/common/node';
import { cacheKeyOf, readCached, writeCached } from './cache.ts';
import type { CompiledModel } from './compiled.ts';
import type { Answer, Order } from './compiler.ts';
import { readSource } from './files.ts';
import { asBadModel } from './limits.ts';

/** It has a thread of its own, since compiling does not yield. */
const WATCHDOG = `
  const { workerData: bytesMax } = require('node:worker_threads');
  setInterval(() => process.memoryUsage.rss() > bytesMax && process.kill(process.pid, 'SIGKILL'), 10);`;
let watchdog: Worker | undefined;

async function answer({ location, cacheFolder, version }: Order): Promise<Answer> {
  const source = await readSource(location);
  const key = cacheKeyOf(source, version);
  const cached = cacheFolder !== undefined && (await readCached<CompiledModel>(cacheFolder, key));
  if (cached) return { model: cached, wasCached: true };
  const { compileModel } = await import('./compile.ts');
  const model = await compileModel(source.bytes, source.resources);
  if (cacheFolder !== undefined) {
    await writeCached(cacheFolder, key, model).catch((error: unknown) =>
      model.warnings.push(`will be compiled again at the next start, since ${cacheFolder} ${describeFileError(error)}`),
    );
  }
  return { model, wasCached: false };
}

process.on('message', (order: Order) => {
  if (order.memoryMibMax) watchdog ??= new Worker(WATCHDOG, { eval: true, workerData: order.memoryMibMax * 2 ** 20 });
  watchdog?.unref();
  void answer(order)
    .catch((error: unknown): Answer => ({ refusal: asBadModel(error).message }))
    .then((reply) => process.send!(reply, () => undefined)); // with the server gone, there is nobody to tell
});
