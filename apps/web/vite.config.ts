import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  // Every URL is relative to the page, so that it works under any sub-path.
  base: './',
  worker: { format: 'es' },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    assetsDir: 'app',
    target: 'es2023',
    // A content security policy would refuse data: URLs.
    assetsInlineLimit: 0,
  },
});
