import { NoSpawn, Runtime } from '@portalspace/runtime';
import { gameOptionsOf, type GameParts } from '../game.ts';

/**
 * Opens a world with no plugins and no saves, and closes it. A node that could not run it is thus refused before it
 * replaces any other, and a takeover finds the world's records read and the code for them compiled.
 */
export async function rehearse(parts: GameParts, id: string): Promise<void> {
  const options = await gameOptionsOf({ ...parts, recorder: undefined }).optionsOf({
    id,
    listedId: id,
    isInstance: false,
  });
  const runtime = new Runtime({ ...options, id, startPathfinder: undefined });
  try {
    if (!(await runtime.start())) throw new NoSpawn(id);
  } finally {
    await runtime.close();
  }
}
