// Builds dist/: the server and public entry points, their types, and the page. Run from the root by bootstrap.mjs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { build as bundle } from 'esbuild';
import { build as buildPage } from 'vite';
import { buildLua } from './build-lua.ts';
import { buildRaster } from './build-raster.ts';
import { writeAnnotations } from './docs/annotations.ts';
import { nodeBundle } from './node-bundle.ts';

const TYPES = 'dist/types';
/** Basis Universal's makers publish no package of their transcoder, and three.js carries their build of it. */
const BASIS = 'node_modules/three/examples/jsm/libs/basis/basis_transcoder';
const WEBP_DECODER = 'apps/stage/node_modules/@jsquash/webp/codec/dec/webp_dec.wasm';
const BASIS_NOTICE =
  '## Basis Universal\n\nCopyright Binomial LLC. Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0\n';
const LUA_NOTICE = '## Lua\n\nCopyright Lua.org, PUC-Rio. MIT License: https://www.lua.org/license.html\n';

/** Our inner packages are not published, so the declarations must reach one another by relative path. */
function relink(file: string, specifier: string): string {
  if (!/^@?portalspace(\/|$)/.test(specifier)) return specifier.replace(/\.ts$/, '.js');
  const source = createRequire(resolve(relative(TYPES, file))).resolve(specifier);
  const entry = join(TYPES, relative('.', source)).replace(/\.ts$/, '.js');
  return `./${relative(dirname(file), entry).replaceAll('\\', '/')}`;
}

async function emitTypes(): Promise<void> {
  const tsc = ['node_modules/typescript/bin/tsc', '-p', 'apps/package/tsconfig.json'];
  const [status] = (await once(spawn(process.execPath, tsc, { stdio: 'inherit' }), 'close')) as [number | null];
  if (status !== 0) process.exit(1);
  for (const name of readdirSync(TYPES, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.d.ts')) continue;
    const file = join(TYPES, name);
    const imports = /(?<=(?:from |import\()["'])[^"']+/g;
    writeFileSync(
      file,
      readFileSync(file, 'utf8').replace(imports, (specifier) => relink(file, specifier)),
    );
  }
}

/** Of the packages that were bundled. Vite does the same for the page. */
function writeLicences(inputs: string[]): void {
  const folders = new Set(inputs.flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].toSorted().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `## ${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(folder, name), 'utf8')}`),
  );
  writeFileSync('dist/node/licences.md', [...notices, BASIS_NOTICE, LUA_NOTICE].join('\n'));
}

async function buildWasmAndPage(): Promise<void> {
  cpSync(await buildLua(), 'dist/node/lua.wasm');
  cpSync(await buildRaster('simd'), 'dist/node/raster.wasm');
  await buildPage({ configFile: 'apps/web/vite.config.ts', logLevel: 'warn' });
}

rmSync('dist', { recursive: true, force: true });
// The first two are other programs, which work while this one does.
const [{ metafile }] = await Promise.all([bundle(nodeBundle), emitTypes(), buildWasmAndPage()]);
writeLicences([...Object.keys(metafile.inputs), 'node_modules/wasmoon']);
writeAnnotations('dist/lua');
cpSync(`${BASIS}.js`, 'dist/node/basis_transcoder.cjs');
cpSync(`${BASIS}.wasm`, 'dist/node/basis_transcoder.wasm');
cpSync(WEBP_DECODER, 'dist/node/webp-decoder.wasm');
cpSync('packages/game/rules/src/island/stories', 'dist/plugins/island/stories', { recursive: true });
