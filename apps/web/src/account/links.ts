// The one-time links that the host hands out. Their secrets come in the fragment, which is never sent to a server.
import { LinkKey } from '@portalspace/protocol';
import type { Page } from '../hud/state.ts';
import { tabMemory } from '../memory.ts';
import { claimAdmin, signInByLink } from './requests.ts';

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
  return secret === null ? undefined : signInByLink(secret);
}

/** Call once the HUD is up. The server announces a success itself. */
export function redeemAdminLink(page: Page): void {
  const [name, secret] = [page.state.hud?.playerName, tabMemory.get(LinkKey.admin)];
  if (name === undefined || secret === undefined) return;
  tabMemory.set(LinkKey.admin, undefined);
  claimAdmin(name, secret).catch(({ message }: Error) => {
    page.setHud({ chat: [...(page.state.hud?.chat ?? []), { from: '', text: message, key: -1 }] });
  });
}
