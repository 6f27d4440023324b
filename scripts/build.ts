// Builds dist/: the server and public entry points, their types, and the page. Run from the root by bootstrap.mjs.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { build as bundle } from 'esbuild';
import { build as buildPage } from 'vite';
import { nodeBundle } from './node-bundle.ts';

const TYPES = 'dist/types';

/** Our inner packages are not published, so the declarations must reach one another by relative path. */
function relink(file: string, specifier: string): string {
  const name = /^@portalspace\/(.+)/.exec(specifier)?.[1];
  if (!name) return specifier.replace(/\.ts$/, '.js');
  const entry = join(TYPES, name === 'protocol' ? '' : 'packages', name, 'src/index.js');
  return `./${relative(dirname(file), entry).replaceAll('\\', '/')}`;
}

function emitTypes(): void {
  const tsc = ['node_modules/typescript/bin/tsc', '-p', 'packages/public/tsconfig.json'];
  if (spawnSync(process.execPath, tsc, { stdio: 'inherit' }).status !== 0) process.exit(1);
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

rmSync('dist', { recursive: true, force: true });
await Promise.all([bundle(nodeBundle), buildPage({ configFile: 'apps/web/vite.config.ts', logLevel: 'warn' })]);
emitTypes();
