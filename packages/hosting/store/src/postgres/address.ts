/** The host may be left out before a socket's folder is given as `?host=`, which `URL` refuses after a user. */
const parse = (url: string): URL | null => URL.parse(url.replace('@/', '@localhost/'));

/** An `@` or `#` further on means that a password has ended the host early, and part of it would be shown as the path. */
export function isDatabaseUrl(url: string): boolean {
  const parsed = /^postgres(ql)?:\/\/\S*$/i.test(url) && !url.includes('#') ? parse(url) : null;
  return parsed !== null && !(parsed.pathname + parsed.search).includes('@');
}

/** The URL as it may be shown: without its password, and without its options, which may hold one. */
export function describeDatabase(url: string): string {
  const { username, host, pathname } = parse(url)!;
  return `postgres://${username}${username && '@'}${host}${pathname}`;
}

/** What would give the password away in a file. The bare password may be a common word, such as "portalspace". */
export function secretsIn(url: string): string[] {
  const password = parse(url)?.password ?? '';
  return [password && `:${password}@`, /password=[^&]+/.exec(url)?.[0] ?? ''].filter(Boolean);
}

/** For a message that may repeat what was typed, such as a misspelt flag with its value. Our own examples stay whole. */
export const hidePasswords = (text: string): string =>
  text
    .replace(/\b(postgres(?:ql)?:\/+[^\s:@/]*):(?!password@host\/name)\S*@/gi, '$1@')
    // What stands alone before a broker's host is a token.
    .replace(/\b((?:nats|tls):\/+)(?!\/|USER:PASSWORD@|TOKEN@)\S*@/g, '$1')
    .replace(/([?&]password=)[^\s&]*/gi, '$1');
