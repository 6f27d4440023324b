import { Refusal } from '@portalspace/common';
import { BuiltWorld } from '@portalspace/edits';
import { messageOf } from '@portalspace/plugin-host';
import type { Store } from '@portalspace/store';
import { publishScripts } from '../build/script-authors.ts';
import { compileScript } from '../build/scripts.ts';
import { warn } from '../commands/output.ts';

/** What builders have made, with their scripts as Lua, since the site has no compiler for Fennel. */
export async function publishBuilt(built: BuiltWorld, store: Store, pluginsFolder: string): Promise<BuiltWorld> {
  const edits = built.edits.detach();
  await publishScripts(
    store,
    edits,
    (what, why) => warn(`${what} was left out: ${why}.`),
    async (script, label) => {
      const code = await compileScript(script, pluginsFolder).catch((error: unknown) => {
        throw new Refusal(`Nothing was exported, since the script of ${label} does not compile: ${messageOf(error)}`);
      });
      return { language: 'lua', code };
    },
  );
  return new BuiltWorld(edits, built.foundation);
}
