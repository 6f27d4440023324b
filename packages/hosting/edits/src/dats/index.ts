export { type Baked, bakeEdits } from './bake.ts';
export { createDatFoundation, listGroundTypes } from './foundation.ts';
export { formatUnbakedHeights, readUnbakedHeights, UNBAKED_FILE_NAME } from './unbaked-heights.ts';
