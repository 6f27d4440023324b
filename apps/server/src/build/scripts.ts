// What the script editor asks of the server.
import type { Accounts } from '@portalspace/accounts';
import { findHeld } from '@portalspace/edits';
import { messageOf } from '@portalspace/plugin-host';
import { idOfHolder, SCRIPT_FILE, type ScriptHolder, type ScriptReport, type ScriptText } from '@portalspace/protocol';
import type { GameWorld } from '@portalspace/runtime';
import { serverScripting } from '../plugins/start.ts';
import type { ServedWorld } from '../serve/served-world.ts';

/** Resolves with Lua, or rejects with an error that names the line. */
export function compileScript(text: ScriptText, pluginsFolder: string | undefined): Promise<string> {
  const sandbox = serverScripting.engines.find(({ compile }) => compile !== undefined)!;
  return sandbox.compile!({ ...text, file: SCRIPT_FILE, pluginsFolder });
}

export const faultInScript = (text: ScriptText, pluginsFolder: string | undefined): Promise<string | undefined> =>
  compileScript(text, pluginsFolder).then(() => undefined, messageOf);

/** `copy` is the world or the instance that the builder is in. */
export async function reportOn(
  holder: ScriptHolder,
  { world, copy, accounts }: { world: ServedWorld; copy: GameWorld; accounts: Accounts },
): Promise<ScriptReport> {
  const held = await findHeld(world.built, holder);
  return {
    ...copy.runtime.plugins.scripts.activityOf(idOfHolder(holder)),
    world: world.id,
    exists: held !== undefined,
    script: held?.script,
    authorName: accounts.byId(held?.script?.author)?.name,
  };
}
