// The process that `ModelCompiler` starts. It is given one order at a time.
import { existsSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { describeFileError, resolveInside } from '@portalspace/common/node';
import { convertBlendOnce } from './blender.ts';
import { cacheKeyOf, readCached, writeCached } from './cache.ts';
import type { CompiledModel } from './compiled.ts';
import type { Answer, Compilation, Order } from './compiler.ts';
import { isBlend, type ModelSource, readSource } from './files.ts';
import { asBadModel, BadModel } from './limits.ts';
import { nameLoneClip } from './lone-clip.ts';

/** It has a thread of its own, since compiling does not yield. */
const WATCHDOG = `
  const { workerData: bytesMax } = require('node:worker_threads');
  setInterval(() => process.memoryUsage.rss() > bytesMax && process.kill(process.pid, 'SIGKILL'), 10);`;
let watchdog: Worker | undefined;
const abandoned = new AbortController();

async function readBlend({ location: { folder, path }, cacheFolder, version }: Order): Promise<ModelSource> {
  if (!resolveInside(folder, path)) throw new BadModel("it is outside the plugin's folder");
  const { glb, paths } = await convertBlendOnce(path, { cacheFolder, version, use: 'model', signal: abandoned.signal });
  for (const used of paths) {
    const fault = !resolveInside(folder, used)
      ? "is outside the plugin's folder"
      : !existsSync(used) && 'does not exist';
    if (fault)
      throw new BadModel(`it refers to ${used}, which ${fault}. In Blender, use File, External Data, Pack Resources`);
  }
  return { bytes: glb, resources: new Map() };
}

async function compile(order: Order): Promise<Compilation> {
  const { location, cacheFolder, version } = order;
  const source = await (isBlend(location.path) ? readBlend(order) : readSource(location));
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

async function answer(order: Order): Promise<Answer> {
  const compilation = await compile(order);
  nameLoneClip(compilation.model, order.location.path);
  return compilation;
}

process.once('disconnect', () => abandoned.abort());
process.on('message', (order: Order) => {
  if (order.memoryMibMax) watchdog ??= new Worker(WATCHDOG, { eval: true, workerData: order.memoryMibMax * 2 ** 20 });
  watchdog?.unref();
  void answer(order)
    .catch((error: unknown): Answer => ({ refusal: asBadModel(error).message }))
    .then((reply) => process.send!(reply, () => undefined)); // with the server gone, there is nobody to tell
});
