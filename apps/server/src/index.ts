export { type RunningServer, startServer } from './serve/server.ts';
export { resolveSettings } from './serve/settings.ts';
export { writeGeneratedWorld } from './world-writer.ts';
