#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';

// The bundle is loaded late, so that these hold before any of it is read.
if (process.argv[2] === 'serve') {
  // Nearly all that a start allocates lives on, which V8 would take as a reason to set more aside for new objects.
  setFlagsFromString('--semi-space-growth-factor=1');
} else {
  // A server does without, since they would be a fifth of its start. --enable-source-maps brings them back.
  process.setSourceMapsEnabled(true);
}
await import(new URL('../dist/node/cli.js', import.meta.url).href);
