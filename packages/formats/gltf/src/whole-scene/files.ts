// A scene on disk. Unlike a model, it does without the images that it cannot find.
import { readContainer, urisOf } from '../container.ts';
import { type ModelLocation, type ModelSource, pathOfUri, readWhole } from '../files.ts';
import { BadModel, expectWithin } from '../limits.ts';
import { SCENE_LIMITS } from './limits.ts';

export interface SceneFiles extends ModelSource {
  /** Why each image is missing. Its resource is empty. */
  missing: string[];
}

/** `onPath` hears of each other file before it is read, so also of those that are missing. */
export async function readSceneFiles(location: ModelLocation, onPath: (path: string) => void): Promise<SceneFiles> {
  const bytes = await readWhole(location.path, 'it', SCENE_LIMITS);
  const { json } = readContainer(bytes, SCENE_LIMITS);
  const uris = urisOf(json);
  expectWithin('files beside it', uris.length, undefined, SCENE_LIMITS);

  async function read(uri: string): Promise<Uint8Array> {
    const path = pathOfUri(location, uri);
    if (!path) throw new BadModel(`it refers to ${uri}, which is outside ${location.folder}. Move it in there.`);
    onPath(path);
    return readWhole(path, `it refers to ${uri}, and ${path}`, SCENE_LIMITS);
  }

  const files: SceneFiles = { bytes, resources: new Map(), missing: [] };
  let byteCount = bytes.length;
  for (const uri of uris) {
    const resource = await read(uri).catch((error: Error) => {
      if (json.buffers?.some((buffer) => buffer.uri === uri)) throw error;
      files.missing.push(error.message);
      return new Uint8Array();
    });
    expectWithin('MiB in all its files', (byteCount += resource.length) / 2 ** 20, undefined, SCENE_LIMITS);
    files.resources.set(uri, resource);
  }
  return files;
}
