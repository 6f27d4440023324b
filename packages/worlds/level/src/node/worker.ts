// The process that `compile` starts. It is given one order.
import { existsSync } from 'node:fs';
import { describeFileError, signatureOf } from '@portalspace/common/node';
import { asBadModel, cacheKeyOf, convertBlendOnce, isBlend, readCached, writeCached } from '@portalspace/gltf';
import { readSceneFiles, type SceneFiles } from '@portalspace/gltf/scene-files';
import type { CompiledLevel } from './compiled.ts';
import type { Answer, Order } from './compiler.ts';
import { locateLevel } from './files.ts';

const signatures = new Map<string, string>();
const note = (path: string): void => void signatures.set(path, signatureOf(path));
const abandoned = new AbortController();

async function readBlend({ file, cacheFolder, version }: Order): Promise<SceneFiles> {
  const made = await convertBlendOnce(file, { cacheFolder, version, signal: abandoned.signal });
  made.paths.forEach(note);
  const missing = made.paths.filter((path) => !existsSync(path));
  return {
    bytes: made.glb,
    resources: new Map(),
    missing: missing.map((path) => `it refers to ${path}, which does not exist. Check the path.`),
  };
}

async function compile(order: Order): Promise<Answer['result']> {
  const { file, scale, cacheFolder, version } = order;
  note(file);
  const source = await (isBlend(file) ? readBlend(order) : readSceneFiles(locateLevel(file), note));
  const revision = cacheKeyOf(source, JSON.stringify([version, scale, source.missing]));
  const cached = cacheFolder !== undefined && (await readCached<CompiledLevel>(cacheFolder, revision));
  if (cached) return { level: cached, revision };
  const level = await (await import('./compile/level.ts')).compileLevel(source, scale);
  if (cacheFolder !== undefined) {
    await writeCached(cacheFolder, revision, level).catch((error: unknown) =>
      level.warnings.push(
        `it will be compiled again at the next start, since ${cacheFolder} ${describeFileError(error)}`,
      ),
    );
  }
  return { level, revision };
}

process.once('disconnect', () => abandoned.abort());
process.once('message', (order: Order) => {
  void compile(order)
    .catch((error: unknown) => ({ refusal: asBadModel(error).message }))
    .then((result) => process.send!({ result, signatures } satisfies Answer, () => process.exit()));
});
