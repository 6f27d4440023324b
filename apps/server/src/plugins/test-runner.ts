import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { mkdtemp, readFile, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { decodeText, Refusal } from '@portalspace/common';
import { isSandboxed } from '@portalspace/loader';
import type { BuildFailure, Plugin } from 'esbuild';
import { PUBLIC_MODULES } from '../installation.ts';

const TEST_FILE = /\.(?:test|spec)\.(?:[cm]?[jt]s|lua|fnl)$/i;
/** A plugin's CommonJS dependencies need one inside an ES module. */
const REQUIRE = "const require = (await import('node:module')).createRequire(import.meta.url);";

/** The path itself if it is a file, else the test files under it. */
export function findTests(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules' && !name.startsWith('.'))
    .filter((entry) => entry.isDirectory() || TEST_FILE.test(entry.name))
    .flatMap(({ name }) => findTests(join(path, name)))
    .toSorted();
}

/** `portalspace` is this installation, wherever the tests lie, and `import.meta` is each file's own. */
const linker: Plugin = {
  name: 'linker',
  setup(build) {
    build.onResolve({ filter: /^portalspace(\/|$)/ }, ({ path }) => {
      const module = PUBLIC_MODULES.get(path);
      return module && { path: pathToFileURL(module.code).href, external: true };
    });
    build.onLoad({ filter: /\.[cm]?[jtJT][sS]$/ }, async ({ path }) => {
      if (/[/\\]node_modules[/\\]/.test(path)) return undefined;
      const contents = decodeText(await readFile(path))
        .replaceAll('import.meta.url', () => JSON.stringify(pathToFileURL(path).href))
        .replaceAll('import.meta.dirname', () => JSON.stringify(dirname(path)));
      return { contents, loader: /t/i.test(extname(path)) ? 'ts' : 'js' };
    });
  },
};

/** A script's tests are read when their turn comes, by the test kit. */
function entryOf(files: string[]): string {
  const imports = files.filter((file) => !isSandboxed(file)).map((file) => `import ${JSON.stringify(file)};`);
  return `${imports.join('\n')}
    import { test } from 'node:test';
    import { loadScriptTests } from 'portalspace/testing';
    for (const file of ${JSON.stringify(files.filter(isSandboxed))})
      for (const { name, run } of await loadScriptTests(file)) await test(name, run);`;
}

async function bundle(files: string[], outfile: string): Promise<void> {
  const { build } = await import('esbuild');
  await build({
    stdin: { contents: entryOf(files), resolveDir: process.cwd() },
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    banner: { js: REQUIRE },
    plugins: [linker],
    sourcemap: 'inline',
    ignoreAnnotations: true,
    logLevel: 'silent',
  }).catch(({ errors }: BuildFailure) => {
    const lines = errors.map(({ text, location }) => (location ? `${text} (${location.file}:${location.line})` : text));
    throw new Refusal(`The tests do not compile: ${lines.join('\n')}`);
  });
}

/** Runs the files under `node:test`, all in one process so that they share the generated island. Resolves with its exit code. */
export async function runTests(files: string[]): Promise<number> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'portalspace-tests-')));
  try {
    const outfile = join(folder, 'tests.mjs');
    await bundle(files, outfile);
    const args = ['--enable-source-maps', '--test-reporter=spec', outfile];
    const [code] = (await once(spawn(process.execPath, args, { stdio: 'inherit' }), 'exit')) as [number | null];
    return code ?? 1;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
