// The bin, for a checkout. It stays one process, so that signals reach the server.
import { bootstrap } from './bootstrap.mjs';

await bootstrap();
// npm moves to the package's root; relative paths mean the folder in which the user typed them.
const { INIT_CWD, npm_lifecycle_event: script } = process.env;
if (INIT_CWD && (script === 'start' || script === 'cli')) process.chdir(INIT_CWD);
await import('../bin/portalspace.mjs');
