import type { ModelFacts, PackedModel } from '@portalspace/space';
import type { ModelImage } from './images.ts';

/** All that is kept of a glTF file, as plain data. */
export interface CompiledModel extends ModelFacts {
  model: PackedModel;
  /** Pieces count them from 1. */
  images: ModelImage[];
}
