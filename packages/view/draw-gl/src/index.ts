export { openGlBackend, probeGlDevice } from './backend.ts';
