import { faultInSavedTree, TREES_MAX } from '@portalspace/plugin-api';
import type { AnimationTree } from '@portalspace/sdk';
import { checkedBy, type WorkKind } from './kind.ts';

/** An animation tree. Its key is its name, and it belongs to no chunk. */
export const TREES: WorkKind<AnimationTree> = {
  plural: 'trees',
  countMax: TREES_MAX,
  schema: checkedBy(faultInSavedTree),
  reach: () => [],
  worksIn: () => [],
};
