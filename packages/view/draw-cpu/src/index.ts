export { SIDE_MAX as PICTURE_SIDE_MAX } from './layout.ts';
export { createStillRenderer, type StillRenderer } from './still.ts';
