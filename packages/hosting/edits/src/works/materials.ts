import { faultInMaterial, faultInMaterialName, type MaterialRecipe, MATERIALS_MAX } from '@portalspace/plans';
import { checkedBy, type WorkKind } from './kind.ts';

/** Its key is its name. It belongs to no chunk, and pages are sent them all. */
export const MATERIALS: WorkKind<MaterialRecipe> = {
  plural: 'materials',
  countMax: MATERIALS_MAX,
  schema: checkedBy(faultInMaterial),
  faultInKey: faultInMaterialName,
  reach: () => [],
  worksIn: () => [],
};
