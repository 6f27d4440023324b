export { openRemoteLevel } from './source.ts';
