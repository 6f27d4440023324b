export { openGlBackend } from './backend.ts';
