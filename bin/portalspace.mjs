#!/usr/bin/env node
// Loaded late, so that source maps are on before any of the bundle is read.
// A server does without them, since they would be a fifth of its start and of its memory. --enable-source-maps brings them back.
if (process.argv[2] !== 'serve') process.setSourceMapsEnabled(true);
await import(new URL('../dist/node/cli.js', import.meta.url).href);
