import type { Session } from '@portalspace/client';
import { type MaterialRecipe, MATERIALS } from '@portalspace/plans';

/** Builders' and plugins' first, and then the built-in ones that they have not replaced. */
export function materialsOf({ world }: Session): Map<string, MaterialRecipe> {
  const own = Object.entries(JSON.parse(world.materials.json) as Record<string, MaterialRecipe>);
  return new Map([...own, ...Object.entries(MATERIALS), ...own]);
}
