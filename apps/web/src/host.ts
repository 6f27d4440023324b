// Who runs the game: a server, or in an exported game a worker of this page.
import type { Transport } from '@portalspace/client';
import { SOLO_ATTRIBUTE } from '@portalspace/protocol';
import type { SoloListener } from '@portalspace/solo';

const manifest = document.documentElement.getAttribute(SOLO_ATTRIBUTE);

/** There are no accounts, and no other players. */
export const isSolo = manifest !== null;

let solo: Transport | undefined;

/** Nothing for a server, which a client reaches by itself. */
export async function startHost(listener: SoloListener): Promise<Transport | undefined> {
  if (manifest !== null) solo = (await import('@portalspace/solo')).startSolo(manifest, listener);
  return solo;
}

/** For routes that only the running game can answer. */
export const askHost: Transport['fetch'] = (url, init) => (solo?.fetch ?? fetch)(url, init);
