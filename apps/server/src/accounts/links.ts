import type { LinkKey } from '@portalspace/protocol';
import type { Store } from '@portalspace/store';

type Secret = [key: (typeof LinkKey)[keyof typeof LinkKey], secret: string];

const URL_FACT = 'url';

export function linkTo(base: string, invite: string | undefined, secret?: Secret): string {
  const query = invite === undefined ? '' : `?invite=${encodeURIComponent(invite)}`;
  return `${base}${query}${secret ? `#${secret.join('=')}` : ''}`;
}

/** So that a command prints links to where the server is, without being given its flags again. */
export function rememberUrl({ tables }: Store, url: string): void {
  tables.facts.put({ id: URL_FACT, value: url });
}

export const lastUrlOf = ({ tables }: Store): string | undefined => tables.facts.get(URL_FACT)?.value;
