// A level on disk.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { findSettingsFile } from '@portalspace/common/node';
import { asBadModel, type ModelLocation, convertBlend, isBlend } from '@portalspace/gltf';
import { readSceneFiles } from '@portalspace/gltf/scene-files';

/** It may refer to files in its game's folder, or if it lies in none, in its own. */
export function locateLevel(file: string): ModelLocation {
  const path = resolve(file);
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
    if (findSettingsFile(folder)) return { folder, path };
  return { folder: dirname(path), path };
}

export const refusalOf = (file: string, reason: string): Refusal =>
  new Refusal(`The level ${file} cannot be used: ${reason.replace(/\.$/, '')}.`);

/** Files that find one another by relative paths, the level's own first; or what a .blend file becomes. */
export type LevelFiles = { base: string; files: string[] } | { glb: Buffer };

/** What another machine needs in order to serve a level. Rejects with a `Refusal`. */
export async function filesOfLevel(file: string): Promise<LevelFiles> {
  try {
    if (isBlend(file)) return { glb: (await convertBlend(file)).glb };
    const location = locateLevel(file);
    const files = new Set([location.path]);
    await readSceneFiles(location, (path) => existsSync(path) && files.add(path));
    return { base: location.folder, files: [...files] };
  } catch (error) {
    throw refusalOf(file, asBadModel(error).message);
  }
}
