// A builder's script runs for as long as its author may build.
import { isBanned } from '@portalspace/accounts';
import { type EditSet, rewriteScripts } from '@portalspace/edits';
import type { SavedScript } from '@portalspace/protocol';
import { roleCan } from '@portalspace/runtime';
import type { Store } from '@portalspace/store';

/** A script whose author has no account here was imported by the host, who answers for it. */
export function objectionTo({ tables }: Store, { author }: SavedScript): string | undefined {
  const account = author === undefined ? undefined : tables.accounts.get(author);
  if (!account || (roleCan(account.role, 'build') && !isBanned(account))) return undefined;
  return `${account.name}, who saved it, ${isBanned(account) ? 'is banned' : 'is no longer a builder'}.`;
}

/** For edits that are given to others, and are saved nowhere: no script names its author, and one that may not run is left out. */
export function publishScripts(
  store: Store,
  edits: EditSet,
  leaveOut: (what: string, why: string) => void,
  convert: (script: SavedScript, label: string) => SavedScript | Promise<SavedScript> = (script) => script,
): Promise<void> {
  return rewriteScripts(edits, (script, label) => {
    const objection = objectionTo(store, script);
    if (objection === undefined) return convert({ language: script.language, code: script.code }, label);
    leaveOut(`The script of ${label}`, objection.replace(/\.$/, ''));
    return undefined;
  });
}
