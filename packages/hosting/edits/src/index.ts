export { type Baked, bakeEdits } from './bake.ts';
export { EditSet, type EditStorage } from './edit-set.ts';
export { Declined } from './entries.ts';
export { formatEdits, streamEdits } from './file-writer.ts';
export { importEdits } from './file-reader.ts';
export { BuiltWorld } from './built-world.ts';
export { EDITS_FORMAT, orderSchema } from './schemas.ts';
export {
  formatUnbakedHeights,
  parseUnbakedHeights,
  UNBAKED_FILE_NAME,
  type UnbakedHeights,
} from './unbaked-heights.ts';
export { type Builder, type Touched, Workshop } from './workshop.ts';
