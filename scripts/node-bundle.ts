import { readFileSync } from 'node:fs';
import type { BuildOptions, Plugin } from 'esbuild';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: Record<string, string> };

/** zod's messages in fifty other languages are half of it, and every command would read them. */
const zodInEnglish: Plugin = {
  name: 'zod-in-english',
  setup: (build) =>
    build.onLoad({ filter: /zod[/\\]v4[/\\]locales[/\\]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

/**
 * Our packages in one bundle. Splitting gives the CLI and the public entry points one copy of each module. Whatever
 * they import from outside `dependencies` is bundled too: zod and Kysely are hundreds of files, and slow to load.
 */
export const nodeBundle = {
  entryPoints: {
    'map-worker': 'packages/hosting/map-tiles/src/worker.ts',
    cli: 'apps/server/src/cli.ts',
    index: 'apps/package/src/index.ts',
    client: 'apps/package/src/client.ts',
    'ink-worker': 'packages/formats/ink/src/worker.ts',
    'level-worker': 'packages/worlds/level/src/node/worker.ts',
    'model-worker': 'packages/formats/gltf/src/worker.ts',
    'nav-worker': 'packages/engine/nav/src/node/worker.ts',
    plugins: 'apps/package/src/plugins.ts',
    testing: 'apps/package/src/testing.ts',
    'store-worker': 'packages/hosting/store/src/worker.ts',
    'watchdog-worker': 'packages/game/loader/src/watchdog-thread.ts',
  },
  outdir: 'dist/node',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: Object.keys(dependencies),
  plugins: [zodInEnglish],
  sourcemap: true,
  sourcesContent: false,
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;
