// This goes into the bundle, for node-bundle.ts.
import { createRequire } from 'node:module';

export const load = createRequire(import.meta.url);
