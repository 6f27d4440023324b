// A model on disk: its own file, and those that it refers to.
import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';
import { decodeText } from '@portalspace/common';
import { describeFileError, resolveInside } from '@portalspace/common/node';
import { hasModelExtension } from '@portalspace/space';
import { GLB_HEADER_BYTES, readContainer, readGlbHeader, urisOf } from './container.ts';
import { BadModel, checkFileSize, expectWithin, type Limits } from './limits.ts';

export interface ModelLocation {
  /** Its plugin's. Nothing outside it is read. */
  folder: string;
  path: string;
}

export interface ModelSource {
  bytes: Uint8Array;
  /** The files that it refers to, by their URIs. */
  resources: Map<string, Uint8Array>;
}

const URL_OR_ROOT = /^(?:[a-z][a-z\d+.-]*:|\/)/i;
const URI_MEMBER = /"uri"\s*:\s*("(?!data:)(?:[^"\\]|\\.){1,4096}")/g;

/** Why a file of this name cannot be used, if its extension says so. */
export function refusalOfFileName(name: string): string | undefined {
  return hasModelExtension(name)
    ? undefined
    : 'only .glb and .gltf files are read, besides VRM and Blender files. Export it as .glb';
}

export const isBlend = (path: string): boolean => /\.blend$/i.test(path);

const foldCase = (name: string): string => name.normalize('NFC').toLowerCase();

/** The one entry of a folder that has this name in some letter case. Failing that, the name as it is. */
function spellingIn(folder: string, name: string): string {
  try {
    const matches = readdirSync(folder).filter((entry) => foldCase(entry) === foldCase(name));
    return matches.length === 1 ? matches[0] : name;
  } catch {
    return name; // reading the file says what is wrong
  }
}

/** As Windows and macOS would find a path inside the folder. Nothing if that leads out of it. */
function findInAnyCase(folder: string, path: string): string | undefined {
  let found: string | undefined = resolve(folder);
  for (const name of relative(folder, path).split(sep))
    found &&= resolveInside(folder, join(found, spellingIn(found, name)));
  return found;
}

/** Nothing if it leads out of the folder. Exporters on Windows write backslashes, and some encode nothing. */
export function pathOfUri({ folder, path }: ModelLocation, uri: string): string | undefined {
  const written = unescape(uri).replaceAll('\\', '/');
  const exact = URL_OR_ROOT.test(written) ? undefined : resolveInside(folder, resolve(dirname(path), written));
  return exact && !existsSync(exact) ? findInAnyCase(folder, exact) : exact;
}

/** `subject` starts a sentence about the file. */
export async function readWhole(path: string, subject: string, limits?: Limits): Promise<Uint8Array> {
  try {
    const stats = await stat(path);
    // Reading a pipe would never end.
    if (!stats.isFile()) throw new BadModel(`${subject} is not a file`);
    checkFileSize(stats.size, subject, limits);
    return await readFile(path);
  } catch (error) {
    throw error instanceof BadModel ? error : new BadModel(`${subject} ${describeFileError(error)}`);
  }
}

export async function readSource(location: ModelLocation): Promise<ModelSource> {
  const { folder, path } = location;
  if (!resolveInside(folder, path)) throw new BadModel("it is outside the plugin's folder");
  const bytes = await readWhole(path, path);
  const uris = urisOf(readContainer(bytes).json);
  expectWithin('files beside it', uris.length);
  const resources = new Map<string, Uint8Array>();
  let byteCount = bytes.length;
  for (const uri of uris) {
    const found = pathOfUri(location, uri);
    if (!found) throw new BadModel(`it refers to ${uri}, which is outside the plugin's folder`);
    const resource = await readWhole(found, `it refers to ${uri}, and ${found}`);
    expectWithin('MiB in all its files', (byteCount += resource.length) / 2 ** 20);
    resources.set(uri, resource);
  }
  return { bytes, resources };
}

function readJsonText({ folder, path }: ModelLocation): string {
  if (!resolveInside(folder, path) || isBlend(path)) return '';
  const stats = statSync(path);
  checkFileSize(stats.size);
  if (!stats.isFile()) return '';
  const file = openSync(path, 'r');
  try {
    const readTo = (end: number): Uint8Array => {
      const bytes = new Uint8Array(Math.min(end, stats.size));
      return bytes.subarray(0, readSync(file, bytes, { position: 0 }));
    };
    const header = readGlbHeader(readTo(GLB_HEADER_BYTES));
    return decodeText(header ? readTo(header.jsonEnd).subarray(GLB_HEADER_BYTES) : readTo(Infinity));
  } finally {
    closeSync(file);
  }
}

/** The files whose change is a change of the model. It searches the JSON and does not parse it, since a tick waits. */
export function filesOfModel(location: ModelLocation): string[] {
  try {
    const uris = new Set(Array.from(readJsonText(location).matchAll(URI_MEMBER), ([, quoted]) => quoted));
    expectWithin('files beside it', uris.size);
    return [location.path, ...[...uris].flatMap((quoted) => pathOfUri(location, JSON.parse(quoted) as string) ?? [])];
  } catch {
    return [location.path]; // the compiler says what is wrong with it
  }
}
