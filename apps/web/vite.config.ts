import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

/** Code that only an exported game runs. A static host sends no compressed copies, and making them would slow the first start. */
const SOLO_PREFIX = 'solo-';
const SOLO_MODULE = /[/\\](?:packages[/\\]game|inkjs|@recast-navigation)[/\\]/;

/** The server sends these in place of the plain files. Browsers take brotli only over HTTPS and from localhost. */
const compress: Plugin = {
  name: 'compress',
  apply: ({ build }) => !build?.watch,
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((path) => !path.includes(SOLO_PREFIX))) {
      const path = join(dir!, name);
      const bytes = readFileSync(path);
      writeFileSync(`${path}.br`, brotliCompressSync(bytes));
      writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
    }
  },
};

/** On a slow machine the bundler would print a report on its own speed at the first `npm start`. */
const checks = { bundlerTimings: false };

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  // Every URL is relative to the page, so that it works under any sub-path.
  base: './',
  plugins: [compress],
  // What the worker loads later must not import its entry: a browser that ran that again would answer each job twice.
  worker: {
    format: 'es',
    rolldownOptions: {
      checks,
      output: {
        chunkFileNames: ({ moduleIds }) =>
          `app/${moduleIds.some((id) => SOLO_MODULE.test(id)) ? SOLO_PREFIX : ''}[name]-[hash].js`,
        codeSplitting: { groups: [{ name: 'jobs', tags: ['$initial'], test: (id) => !id.endsWith('worker.ts') }] },
      },
    },
  },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    license: { fileName: 'licences.md' },
    assetsDir: 'app',
    rolldownOptions: {
      input: ['index.html', 'admin.html'].map((page) => fileURLToPath(new URL(page, import.meta.url))),
      checks,
    },
    target: 'es2023',
    // A content security policy would refuse data: URLs.
    assetsInlineLimit: 0,
  },
});
