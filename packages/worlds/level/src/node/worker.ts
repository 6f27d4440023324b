// The process that `compile` starts. It is given one order.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { describeFileError, signatureOf } from '@portalspace/common/node';
import { asBadModel, BadModel, cacheKeyOf, readCached, writeCached } from '@portalspace/gltf';
import { readSceneFiles, type SceneFiles } from '@portalspace/gltf/scene-files';
import { type Conversion, convertBlend, isBlend } from './blender.ts';
import type { CompiledLevel } from './compiled.ts';
import type { Answer, Order } from './compiler.ts';
import { locateLevel } from './files.ts';

const signatures = new Map<string, string>();
const note = (path: string): void => void signatures.set(path, signatureOf(path));
const abandoned = new AbortController();

/** Blender takes seconds to start, so what it made is kept for as long as the file and those that it uses stay the same. */
async function readBlend({ file, cacheFolder, version }: Order): Promise<SceneFiles> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new BadModel(`it ${describeFileError(error)}`);
  });
  const key = cacheKeyOf({ bytes, resources: new Map() }, version + file);
  let made = cacheFolder === undefined ? undefined : await readCached<Conversion & { seen: string }>(cacheFolder, key);
  if (!made || made.seen !== made.paths.map(signatureOf).join()) {
    const conversion = await convertBlend(file, abandoned.signal);
    made = { ...conversion, seen: conversion.paths.map(signatureOf).join() };
    if (cacheFolder !== undefined) await writeCached(cacheFolder, key, made).catch(() => undefined); // said below
  }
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
