// Which of a folder's files are stories, and what each includes.
import type { Files } from 'portalspace';

const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const INCLUDE = /^[ \t]*INCLUDE[ \t]+(.*\S)/gm;

export interface Source {
  file: string;
  /** By its own name and by those in the `INCLUDE` lines. A file that cannot be read is left out. */
  texts: Map<string, string>;
  digest: string;
}

export interface Reader extends Pick<Files, 'list' | 'text'> {
  report(error: Error): void;
}

/** FNV-1a. It only has to tell a text from its next edit. Saved worlds depend on it. */
function digestOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16);
}

/** As inklecate does on Windows: from the main file's folder, with either slash and in any case. */
function resolve(reader: Reader, folder: string, name: string): string | undefined {
  const path = folder.split('/');
  for (const part of name.split(/[/\\]/).filter((step) => step !== '' && step !== '.')) {
    const names = part === '..' ? [part] : reader.list(path.join('/'));
    const found = names.includes(part) ? part : names.find((other) => other.toLowerCase() === part.toLowerCase());
    if (found === undefined) return undefined;
    path.push(found);
  }
  return path.join('/');
}

/** Each `.ink` file directly in the folder that no other includes. */
export function readSources(reader: Reader, folder: string): Source[] {
  const files = new Map<string, { path: string; text: string; includes: string[] } | undefined>();
  function read(name: string): ReturnType<typeof files.get> {
    if (files.has(name)) return files.get(name);
    files.set(name, undefined);
    try {
      const path = resolve(reader, folder, name);
      if (path === undefined) return undefined;
      const text = reader.text(path);
      const includes = Array.from(text.replace(COMMENT, '').matchAll(INCLUDE), ([, included]) => included);
      files.set(name, { path, text, includes });
    } catch (error) {
      reader.report(error as Error);
    }
    return files.get(name);
  }
  function gather(name: string, names: Set<string>): Set<string> {
    if (names.has(name) || !read(name)) return names;
    names.add(name);
    for (const included of read(name)!.includes) gather(included, names);
    return names;
  }
  const candidates = reader
    .list(folder)
    .filter((file) => /^[^.#~].*\.ink$/i.test(file) && read(file))
    .map((file) => {
      const names = [...gather(file, new Set())];
      return { file, names, path: read(file)!.path, paths: new Set(names.map((name) => read(name)!.path)) };
    });
  // Files that include each other are both compiled, so that Ink reports the loop.
  return candidates
    .filter(({ path, paths }) => !candidates.some((other) => other.paths.has(path) && !paths.has(other.path)))
    .map(({ file, names }) => {
      const texts = new Map(names.map((name) => [name, read(name)!.text]));
      return { file, texts, digest: digestOf([...texts.values()].join('\n')) };
    });
}
