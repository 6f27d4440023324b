// The process that `ModelCompiler` starts. It is given one order at a time.
import { describeFileError } from '@portalspace/common/node';
import { cacheKeyOf, readCached, writeCached } from './cache.ts';
import type { CompiledModel } from './compiled.ts';
import type { Answer, Order } from './compiler.ts';
import { readSource } from './files.ts';
import { asBadModel } from './limits.ts';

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
  void answer(order)
    .catch((error: unknown): Answer => ({ refusal: asBadModel(error).message }))
    .then((reply) => process.send!(reply, () => undefined)); // with the server gone, there is nobody to tell
});
