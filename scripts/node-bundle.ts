import { readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { resolve } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: Record<string, string> };

/**
 * These are hundreds of files, which were slow to find and read. They stay in `dependencies`, where audits look.
 * Import them statically: `import()` of bundled CommonJS gives only a default export.
 */
const BUNDLED = new Set([
  '@fastify/accept-negotiator',
  '@fastify/static',
  '@fastify/websocket',
  'commander',
  'fastify',
  'ipaddr.js',
  'lru-cache',
  'pino',
  'yaml',
]);
/** What those `require` and is left out. Fastify asks for two only for JSON schemas, which we do not use, and one for `inject`. */
const UNBUNDLED = ['@fastify/ajv-compiler', '@fastify/fast-json-stringify-compiler', 'light-my-request', 'ws'];

/** An ES module has no `require` for the CommonJS inside it. A banner would give it one, but bots must bundle for browsers. */
const requireAtRunTime: Plugin = {
  name: 'require-at-run-time',
  setup(build) {
    const namespace = 'required';
    const filter = new RegExp(`^(node:.*|${[...builtinModules, ...UNBUNDLED].join('|')})$`);
    build.onResolve({ filter }, ({ path, kind }) => (kind === 'require-call' ? { path, namespace } : undefined));
    build.onLoad({ filter, namespace }, ({ path }) => ({
      contents: `module.exports = require('./run-time-require.ts').load('${path}');`,
      resolveDir: resolve('scripts'),
    }));
  },
};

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
    'edge-process': 'packages/hosting/edge/src/processes/main.ts',
    'ink-worker': 'packages/formats/ink/src/worker.ts',
    'level-worker': 'packages/worlds/level/src/node/worker.ts',
    'model-worker': 'packages/formats/gltf/src/worker.ts',
    'nav-worker': 'packages/engine/nav/src/node/worker.ts',
    'picture-worker': 'apps/server/src/pictures/worker.ts',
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
  external: Object.keys(dependencies).filter((name) => !BUNDLED.has(name)),
  plugins: [zodInEnglish, requireAtRunTime],
  // V8 keeps all source in memory, comments included. Names stay as they are, for stack traces.
  minifyWhitespace: true,
  lineLimit: 200,
  sourcemap: true,
  sourcesContent: false,
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;
