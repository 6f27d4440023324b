// Plugins' folders, as an export has them.
import { readShelf } from '@portalspace/client';
import { type Folder, listIn, type ModelFile, type PluginFiles, stepsOf } from '@portalspace/plugin-api';
import { messageOf } from '@portalspace/plugin-host';
import { decodeModelFile } from '@portalspace/protocol';
import { type ExportedFile, UPLOADS_FOLDER, WorkerKey } from '../manifest.ts';
import type { Site } from './site.ts';

type Facts = Awaited<ModelFile['compiled']>['model'];

const NO_MODEL: Facts = {
  collision: new Float32Array(),
  nodes: [],
  model: { nodes: [], rest: new Float32Array(), clips: [], motions: [] },
  missingBones: [],
  summary: { triangles: 0, nodes: [], clips: [], motions: {} },
  warnings: [],
};

/** A plugin reads without awaiting, which a worker may do over the network too. */
function downloadNow(url: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open('GET', url, false);
  request.responseType = 'arraybuffer';
  request.send();
  if (request.status !== 200) throw new Error(`${url} answered with status ${request.status}.`);
  return new Uint8Array(request.response as ArrayBuffer);
}

function openFolder(site: Site, folder: string): Folder {
  const files = new Map(site.manifest.files);
  const paths = [...files.keys()]
    .filter((key) => key.startsWith(`${folder}/`))
    .map((key) => key.slice(folder.length + 1));
  function find(path: string): ExportedFile {
    const file = files.get([folder, ...stepsOf(path)].join('/'));
    if (!file) throw new Error(`There is no file "${path}".`);
    return file;
  }
  const urlOf =
    (kind: 'sound' | 'picture') =>
    (path: string): string => {
      const file = find(path);
      if (file.kind !== kind) throw new Error(`"${path}" is not a ${kind}.`);
      return file.url;
    };
  return {
    read(path) {
      const file = find(path);
      if (file.kind === 'model') throw new Error(`"${path}" is a model, which an exported game can show and not read.`);
      return file.kind === 'data' ? file.bytes.slice() : downloadNow(site.urlOf(file.url));
    },
    list: (path) => listIn(paths, path),
    watch: () => () => {},
    soundUrl: urlOf('sound'),
    pictureUrl: urlOf('picture'),
    openModel(path) {
      const file = find(path);
      if (file.kind !== 'model') throw new Error(`"${path}" is not a model.`);
      const compiled = readShelf<Uint8Array>(site.shelf(file.revision), WorkerKey.modelFacts).then(
        (bytes) => ({ model: decodeModelFile(bytes!) as Facts, wasCached: true }),
        (error: unknown) => ({ model: NO_MODEL, wasCached: false, failure: messageOf(error) }),
      );
      return { revision: file.revision, compiled, close() {} };
    },
    listModels: () =>
      Promise.resolve(
        new Map(paths.filter((path) => find(path).kind === 'model').map((path) => [`${folder}/${path}`, path])),
      ),
  };
}

export function exportedFiles(site: Site): PluginFiles {
  const folders = new Map<string, Folder>();
  return {
    uploads: UPLOADS_FOLDER,
    open(folder) {
      if (!folders.has(folder)) folders.set(folder, openFolder(site, folder));
      return folders.get(folder)!;
    },
    refusalOfModel: () => undefined,
    compileInk: async (source) => (await import('@portalspace/ink/compile')).compile(source),
  };
}
