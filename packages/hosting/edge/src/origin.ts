const parse = (address: string): URL | undefined => (URL.canParse(address) ? new URL(address) : undefined);

/**
 * Whether a request comes from our own page, or from no page at all: only browsers send an `Origin`, and a page cannot
 * forge it. `url` covers a proxy that rewrites `Host`. The scheme is not compared with the request's own, which a TLS
 * proxy changes.
 */
export function isOwnOrigin(origin: string | undefined, host: string, url: string | undefined): boolean {
  if (origin === undefined) return true;
  const page = parse(origin);
  if (!page || !/^https?:$/.test(page.protocol)) return false;
  return [`${page.protocol}//${host}`, url ?? ''].some((own) => parse(own)?.origin === page.origin);
}
