import type { BuildParts } from '../../build/gate.ts';
import type { Layers } from '../layers.ts';
import type { Ask } from '../link.ts';

/** What each tab of the inspector is given. */
export interface ToolProps extends BuildParts {
  ask: Ask;
  layers: Layers;
}
