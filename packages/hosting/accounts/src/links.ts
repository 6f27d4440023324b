import type { LinkKey } from '@portalspace/protocol';
import type { Store } from '@portalspace/store';
import { isLoopback } from './addresses.ts';

type Secret = [key: (typeof LinkKey)[keyof typeof LinkKey], secret: string];

const URL_FACT = 'url';
const GUESS_FACT = 'guessedUrl';

export function linkTo(base: string, invite: string | undefined, secret?: Secret): string {
  const query = invite === undefined ? '' : `?invite=${encodeURIComponent(invite)}`;
  return `${base}${query}${secret ? `#${secret.join('=')}` : ''}`;
}

/**
 * So that a command prints links to where the server is, without being given its flags again. `isGuess` says that no
 * setting gave it.
 */
export function rememberUrl({ tables }: Store, url: string, isGuess: boolean): void {
  tables.facts.put({ id: URL_FACT, value: url });
  if (isGuess) tables.facts.put({ id: GUESS_FACT, value: url });
  else tables.facts.delete(GUESS_FACT);
}

export const isLocalUrl = (url: string): boolean => isLoopback(new URL(url).hostname.replace(/^\[|\]$/g, ''));

/** What links start with. The `origin` at which someone has the page open is better than a guess, if others can use it. */
export function urlFor({ tables }: Store, origin?: string): string | undefined {
  const url = tables.facts.get(URL_FACT)?.value;
  const isGuess = tables.facts.get(GUESS_FACT) !== undefined;
  return isGuess && origin !== undefined && !isLocalUrl(origin) ? `${origin}/` : url;
}

/** Call for an admin alone: a sign-in link that led to a server of somebody's choosing would hand them the account. */
export function learnUrl(store: Store, origin: string | undefined): void {
  const url = urlFor(store, origin);
  if (url !== undefined && url !== urlFor(store)) rememberUrl(store, url, true);
}
