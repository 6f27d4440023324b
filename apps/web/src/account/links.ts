// The one-time links that the host hands out. Their secrets come in the fragment, which is never sent to a server.
import { LinkKey } from '@portalspace/protocol';
import type { Page } from '../hud/state.ts';
import { tabMemory } from '../memory.ts';
import { claimAdmin, signInByLink } from './requests.ts';

const ADD_A_PASSWORD = 'You are signed in, and have no password now. Open Help and choose "Add a password".';

const secretsInAddress = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));
const hasSecret = (): boolean => Object.values(LinkKey).some((key) => secretsInAddress().has(key));

/** Takes any secret out of the address bar. Resolves with the player's name if the link signs one in. */
export async function followLink(): Promise<string | undefined> {
  // Pasting a link into a tab that already shows this world loads nothing by itself.
  addEventListener('hashchange', () => hasSecret() && location.reload());
  if (!hasSecret()) return undefined;
  const secrets = secretsInAddress();
  history.replaceState(null, '', location.pathname + location.search);
  // It waits for a name to be chosen, which may take a reload.
  tabMemory.set(LinkKey.admin, secrets.get(LinkKey.admin) ?? undefined);
  const secret = secrets.get(LinkKey.signIn);
  if (secret === null) return undefined;
  const name = await signInByLink(secret);
  tabMemory.set('name', name); // the link works once, and the tab may be reloaded before it has joined
  tabMemory.set(LinkKey.signIn, name);
  return name;
}

function tell(page: Page, text: string, key: number): void {
  page.setHud({ chat: [...(page.state.hud?.chat ?? []), { from: '', text, key }] });
}

/** Call once the HUD is up. The server itself announces a new admin. */
export function finishLink(page: Page): void {
  const name = page.state.hud?.playerName;
  if (name === undefined) return;
  if (tabMemory.get(LinkKey.signIn) !== undefined) tell(page, ADD_A_PASSWORD, -2);
  const secret = tabMemory.get(LinkKey.admin);
  for (const key of Object.values(LinkKey)) tabMemory.set(key, undefined);
  if (secret !== undefined) claimAdmin(name, secret).catch(({ message }: Error) => tell(page, message, -1));
}
