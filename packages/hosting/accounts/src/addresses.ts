import ipaddr from 'ipaddr.js';

/** What limits are counted against: an IPv4 address, or an IPv6 /64, since one subscriber has all of that. */
export function networkOf(address: string | undefined): string {
  if (address === undefined || !ipaddr.isValid(address)) return 'unknown';
  const parsed = ipaddr.process(address);
  if (!(parsed instanceof ipaddr.IPv6) || parsed.range() === 'loopback') return parsed.toString();
  return `${new ipaddr.IPv6([...parsed.parts.slice(0, 4), 0, 0, 0, 0]).toString()}/64`;
}

const LOCAL_RANGES = new Set(['loopback', 'private', 'linkLocal', 'uniqueLocal', 'carrierGradeNat', 'unspecified']);

/**
 * Whether a network, as `networkOf` gives it, may stand for everybody. Docker Desktop, rootless containers, routers and
 * proxies show all their clients as one local address, and nothing tells that from a neighbour's.
 */
export function isShared(network: string): boolean {
  const [address] = network.split('/');
  return !ipaddr.isValid(address) || LOCAL_RANGES.has(ipaddr.parse(address).range());
}

export const isLoopback = (host: string): boolean => /^(127\.[\d.]+|::1|localhost)$/i.test(host);
