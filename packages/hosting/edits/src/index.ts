export { BuiltWorld } from './built-world.ts';
export { withEditFiles } from './edit-files.ts';
export { EditSet, type EditStorage } from './edit-set.ts';
export { Declined } from './entries.ts';
export { importEdits } from './file-reader.ts';
export { formatEdits, NO_EDITS, streamEdits } from './file-writer.ts';
export type { Foundation } from './foundation.ts';
export { EDITS_FORMAT, orderSchema } from './schemas.ts';
export { type Builder, type Touched, Workshop } from './workshop.ts';
