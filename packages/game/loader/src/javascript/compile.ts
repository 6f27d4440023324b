import { readFile, realpath } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { decodeText } from '@portalspace/common';
import { signatureOf } from '@portalspace/common/node';
import { messageOf, type Script } from '@portalspace/plugin-host';
import type { BuildFailure, BuildOptions, Loader, Plugin as BuildPlugin } from 'esbuild';
import { isDebugged } from '../time-limit.ts';
import { markLoops } from './mark-loops.ts';
import { bundleNameOf } from './stacks.ts';

export const LANGUAGE = 'javascript';
export const SDK_NAME = 'portalspace';
const ERRORS_SHOWN_MAX = 3;
const LOADERS: Record<string, Loader> = { '.ts': 'ts', '.mts': 'ts', '.cts': 'ts', '.json': 'json' };

/** A plugin in the plugins folder. */
export interface Entry {
  /** Its entry file, or for an npm package its package.json. */
  source: string;
  /** What esbuild starts from: that file, or the package's name. */
  specifier: string;
  /** Where its own files are. */
  folder: string;
}

/** By path: how each file that a build depends on was, just before it was read. */
export type Inputs = Map<string, string>;

/** Reads the plugin's own files, however an editor saved them, and notes each even if the build then fails. */
function reader({ folder }: Entry, inputs: Inputs): BuildPlugin {
  return {
    name: 'reader',
    setup(build) {
      build.onLoad({ filter: /\.(?:[cm]?[jt]s|json|[JT]S|[JT]s)$/ }, async ({ path }) => {
        if (/[/\\]node_modules[/\\]/.test(path.replace(folder, ''))) return undefined;
        inputs.set(path, signatureOf(path));
        try {
          return { contents: decodeText(await readFile(path)), loader: LOADERS[extname(path).toLowerCase()] ?? 'js' };
        } catch (error) {
          return { errors: [{ text: `${basename(path)} cannot be read: ${messageOf(error)}` }] };
        }
      });
    },
  };
}

function explain({ errors }: BuildFailure, root: string, inputs: Inputs): Error {
  for (const { text, location } of errors) {
    // What is missing may yet be created or installed.
    const missing = /^Could not resolve "(.+)"/.exec(text)?.[1];
    if (missing === undefined) continue;
    const from = location ? dirname(resolve(root, location.file)) : root;
    const places = missing.startsWith('.')
      ? [dirname(resolve(from, missing)), resolve(from, missing)]
      : [from, root].map((folder) => join(folder, 'node_modules', missing));
    for (const place of places) inputs.set(place, signatureOf(place));
  }
  const lines = errors.slice(0, ERRORS_SHOWN_MAX).map(({ text, location }) => {
    const advice = text.startsWith('Top-level await') ? 'Top-level await cannot be used. Await inside setup' : text;
    return location ? `${advice} (${location.file}:${location.line})` : advice;
  });
  return new Error(lines.join('\n'));
}

/** Fills `inputs` even if it rejects. */
export async function bundle(
  entry: Entry,
  root: string,
  inputs: Inputs,
  { plugins = [], ...options }: Omit<BuildOptions, 'write' | 'metafile'>,
): Promise<{ code: string; names: string[] }> {
  const { build } = await import('esbuild');
  inputs.set(entry.source, signatureOf(entry.source));
  try {
    const { outputFiles, metafile } = await build({
      entryPoints: [entry.specifier],
      absWorkingDir: root,
      outfile: bundleNameOf(entry.source),
      bundle: true,
      write: false,
      platform: 'node',
      target: 'node20',
      external: [SDK_NAME],
      plugins: [reader(entry, inputs), ...plugins],
      sourcesContent: false,
      metafile: true,
      logLevel: 'silent',
      ...options,
    });
    return { code: outputFiles[0].text, names: Object.keys(metafile.inputs) };
  } catch (error) {
    throw error instanceof Error && 'errors' in error ? explain(error as BuildFailure, root, inputs) : error;
  }
}

/**
 * Bundles a plugin with all that it imports, so that it needs no package.json and shares our copy of the SDK. Fills
 * `inputs` even if it rejects.
 */
export async function compile(entry: Entry, root: string, inputs: Inputs): Promise<Script> {
  const { code, names } = await bundle(entry, root, inputs, {
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: {
      'import.meta.url': JSON.stringify(pathToFileURL(entry.source).href),
      'import.meta.dirname': JSON.stringify(entry.folder),
    },
    sourcemap: 'inline',
    sourcesContent: isDebugged(),
  });
  const base = await realpath(root);
  const files = new Map(names.map((name) => [name, inputs.has(resolve(base, name))]));
  // A debugger would step into the marks, and they move the columns that its source map knows.
  const marked = isDebugged() ? code : markLoops(code, files);
  return { language: LANGUAGE, code: marked, path: entry.source, folder: entry.folder, files: [...inputs.keys()] };
}

/** The plugin as one readable module that `compile` takes on any machine. */
export async function compileToShare(entry: Entry, root: string): Promise<string> {
  return (await bundle(entry, root, new Map(), { format: 'esm' })).code;
}
