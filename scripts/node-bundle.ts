import { readFileSync } from 'node:fs';
import type { BuildOptions } from 'esbuild';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: Record<string, string> };

/**
 * Our packages in one bundle. Splitting gives the CLI and the public entry points one copy of each module. Whatever
 * they import from outside `dependencies` is bundled too: zod and Kysely are hundreds of files, and slow to load.
 */
export const nodeBundle = {
  entryPoints: {
    'atlas-worker': 'packages/atlas/src/worker.ts',
    cli: 'apps/server/src/cli.ts',
    index: 'packages/public/src/index.ts',
    client: 'packages/public/src/client.ts',
    'ink-worker': 'packages/ink/src/worker.ts',
    'model-worker': 'packages/gltf/src/worker.ts',
    'nav-worker': 'packages/nav/src/worker.ts',
    plugins: 'packages/public/src/plugins.ts',
    testing: 'packages/public/src/testing.ts',
    'store-worker': 'packages/store/src/worker.ts',
    'watchdog-worker': 'packages/plugin-host/src/core/watchdog-thread.ts',
  },
  outdir: 'dist/node',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: Object.keys(dependencies),
  sourcemap: true,
  sourcesContent: false,
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;
