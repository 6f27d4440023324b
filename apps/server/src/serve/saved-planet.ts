// A planet's saves keep the settings and the generator that made its ground.
import type { OpenedWorld, WorldEntry } from '@portalspace/catalog/node';
import { Refusal } from '@portalspace/common';
import type { Store } from '@portalspace/store';
import { listKnownWorlds } from './known-worlds.ts';

type Recipe = NonNullable<OpenedWorld['recipe']>;

/** Nothing unless the world was last served as a planet, and has saves. */
export async function savedRecipeOf(
  store: Store,
  id: string | undefined,
  { type }: WorldEntry,
): Promise<Recipe | undefined> {
  const text = type === 'planet' && listKnownWorlds(store).find(({ world }) => world === id)?.recipe;
  if (!text || !text.startsWith('{') || !(await store.savedWorlds.list()).some((saved) => saved.id === id))
    return undefined;
  return JSON.parse(text) as Recipe;
}

export function refuseToMoveGround(id: string, saved: Recipe, wanted: Recipe): void {
  const changed = Object.keys(saved).filter((key) => saved[key] !== wanted[key]);
  if (changed.length === 0) return;
  const listOf = (recipe: Recipe): string => changed.map((key) => `${key}: ${recipe[key]}`).join(', ');
  throw new Refusal(
    `The saves of ${id} were made on a planet with "${listOf(saved)}", and "${listOf(wanted)}" would move the ground under them. ` +
      `Put that back, or give the new planet another id. To take the saves there all the same, run "portalspace saves move ${id} NEW-ID".`,
  );
}
