#!/usr/bin/env node
// Loaded late, so that source maps are on before any of the bundle is read.
process.setSourceMapsEnabled(true);
await import(new URL('../dist/node/cli.js', import.meta.url).href);
