export { type CrewBackend, openCrewBackend } from './crew.ts';
export { openInsetBackend } from './inset.ts';
export { createResolution } from './resolution.ts';
