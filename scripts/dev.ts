// `npm run dev`: serves, and rebuilds on every save. Its arguments go to `serve`. Run from the root.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { context } from 'esbuild';
import { build as buildPage, type Plugin } from 'vite';
import { nodeBundle } from './node-bundle.ts';

/** The page names its files by their hashes, so its own text changes exactly when one of them does. */
const RELOAD_SCRIPT = `let loaded;
setInterval(async () => {
  const response = await fetch('./').catch(() => {});
  const latest = response?.ok && (await response.text());
  if (latest && latest !== (loaded ||= latest)) location.reload();
}, 500);`;

let server: ChildProcess | undefined;
let turn = Promise.resolve();

/** What we write to dist/ is not the real build, so the next `npm start` must make that again. */
const markStale = (): void => rmSync('dist/.built', { force: true });

async function stopServer(): Promise<void> {
  if (!server?.connected) return;
  const exited = once(server, 'exit');
  server.disconnect();
  await exited;
}

/** One at a time, since the old server must give up the port and the data folder first. */
function restartServer(): void {
  turn = turn.then(async () => {
    await stopServer();
    server = fork(resolve('scripts/dev-server.mjs'), ['serve', ...process.argv.slice(2)], {
      cwd: process.env.INIT_CWD,
      execArgv: [],
    });
    server.on('exit', (code) => code && console.error('The server stopped. Save a file to start it again.'));
  });
}

function quit(): void {
  turn = turn.then(stopServer).then(() => process.exit(0));
}

function reloadOnRebuild(onBuilt: () => void): Plugin {
  const fileName = 'dev-reload.js';
  return {
    name: 'reload-on-rebuild',
    buildStart: markStale,
    transformIndexHtml: () => [{ tag: 'script', attrs: { defer: true, src: `./${fileName}` }, injectTo: 'head' }],
    generateBundle() {
      this.emitFile({ type: 'asset', fileName, source: RELOAD_SCRIPT });
    },
    writeBundle: onBuilt,
    buildEnd: (error) => error && onBuilt(),
  };
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, quit);
// npm runs us through a shell, which can die of a signal without passing it on.
const parent = process.ppid;
setInterval(() => process.ppid !== parent && quit(), 1000);

// The server would prefer the real build's compressed files to ours.
rmSync('dist/web', { recursive: true, force: true });
await new Promise<void>((onBuilt, reject) => {
  buildPage({
    configFile: 'apps/web/vite.config.ts',
    logLevel: 'warn',
    plugins: [reloadOnRebuild(onBuilt)],
    // An open page may still ask for the files of the build before.
    build: { watch: {}, minify: false, sourcemap: true, emptyOutDir: false },
  }).catch(reject);
});

const bundler = await context({
  ...nodeBundle,
  plugins: [
    ...nodeBundle.plugins,
    {
      name: 'restart-on-rebuild',
      setup(build) {
        build.onStart(markStale);
        // A save that does not compile leaves the running server alone.
        build.onEnd(({ errors }) => {
          if (errors.length === 0) restartServer();
        });
      },
    },
  ],
});
await bundler.watch();
