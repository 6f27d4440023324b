// Plugins' own files: models are compiled, other art is copied, and small files go into the manifest.
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { Refusal } from '@portalspace/common';
import type { ModelCompiler, ModelLocation } from '@portalspace/gltf';
import { mediaKindOf } from '@portalspace/loader';
import { messageOf } from '@portalspace/plugin-host';
import { encodeModelFile, MODEL_FILES, ShelfKey } from '@portalspace/protocol';
import { type ExportedFile, WorkerKey } from '@portalspace/solo/manifest';
import { outlineOfRig } from '@portalspace/space';
import { imagesOfModel } from '../assets/plugin-models.ts';
import { warn } from '../commands/output.ts';
import { Shelf } from './shelf.ts';
import type { SiteFolder } from './site-folder.ts';

/** A larger file is fetched when a plugin reads it, and the game waits meanwhile. */
const PRELOADED_BYTES_MAX = 128 * 1024;

export async function exportModel(
  site: SiteFolder,
  compiler: ModelCompiler,
  location: ModelLocation,
): Promise<ExportedFile> {
  const { model } = await compiler.compile(location).catch((error: unknown) => {
    throw new Refusal(`Nothing was exported, since the model ${location.path} cannot be used: ${messageOf(error)}`);
  });
  const shelf = new Shelf();
  for (const file of MODEL_FILES) shelf.put(ShelfKey.model(file), encodeModelFile(model[file]));
  const { collision, nodes, vehicleParts, missingBones, summary, warnings } = model;
  // They are for the author, and may name paths on the author's machine.
  for (const warning of warnings) warn(`${location.path}: ${warning}`);
  const facts = {
    collision,
    nodes,
    vehicleParts,
    model: outlineOfRig(model.model),
    missingBones,
    summary,
    warnings: [],
  };
  shelf.put(WorkerKey.modelFacts, encodeModelFile(facts));
  for (let textureId = 1; textureId <= model.images.length; textureId++)
    for (const opaque of [true, false]) await shelf.putImage(imagesOfModel('', model), { textureId, opaque });
  return { kind: 'model', revision: await shelf.write(site) };
}

/** A plugin's folder often has the Blender files that its models came from, so one that cannot be read stops nothing. */
export function exportBlend(site: SiteFolder, compiler: ModelCompiler, location: ModelLocation): Promise<ExportedFile> {
  return compiler.compile(location).then(
    () => exportModel(site, compiler, location),
    (error: unknown) => {
      warn(`${location.path} cannot be used as a model in the exported game: ${messageOf(error)}`);
      return exportFile(site, location.path);
    },
  );
}

/** Any file but a model. */
export async function exportFile(site: SiteFolder, path: string): Promise<ExportedFile> {
  const bytes = await readFile(path);
  const kind = mediaKindOf(path);
  if (kind) return { kind, url: await site.add(bytes, extname(path).toLowerCase()) };
  if (bytes.length > PRELOADED_BYTES_MAX) return { kind: 'large', url: await site.add(bytes, '.bin') };
  return { kind: 'data', bytes: new Uint8Array(bytes) };
}
