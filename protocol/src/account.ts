/** Relative to the page. The routes are described in docs/accounts.md. */
export const ACCOUNT_PATH = 'api/account';
/** Carries a player's token on requests for their account, and for assets. */
export const TOKEN_HEADER = 'x-portalspace-token';
export const PASSWORD_LENGTH = { min: 8, max: 256 } as const;
/** The keys of the one-time secrets in a link's fragment, which no server or proxy is sent. */
export const LinkKey = { admin: 'admin', signIn: 'sign-in' } as const;

export interface AccountSummary {
  name: string;
  role: string;
  hasPassword: boolean;
}

/** The code in what someone has pasted: an invite link, perhaps in the middle of a sentence, or the code itself. */
export function inviteCodeIn(pasted: string): string {
  const [, query] = /[?&](invite=[^&#\s<>"]+)/.exec(pasted) ?? [];
  return query ? new URLSearchParams(query).get('invite')! : pasted.trim();
}
