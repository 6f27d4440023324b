import { existsSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { LinkKey } from '@portalspace/protocol';
import { linkTo } from '../accounts/links.ts';
import { isLoopback } from '../sockets/addresses.ts';
import { importHint } from './import-hint.ts';
import type { Settings } from './settings.ts';

export interface Opening {
  worldName: string;
  port: number;
  /** Absent if anyone may join. */
  invite: string | undefined;
  /** For the link that makes the first admin. Absent once there is one. */
  adminSecret: string | undefined;
  hasImport: boolean;
}

const EVERY_ADDRESS = new Set(['0.0.0.0', '::']);

const hostAndPort = (host: string, port: number): string => `${host.includes(':') ? `[${host}]` : host}:${port}`;

/** Where players find the server, ending in a slash. Every printed link starts with it. */
export function publicUrlOf({ url, host, port }: Pick<Settings, 'url' | 'host' | 'port'>): string {
  return url ?? `http://${hostAndPort(EVERY_ADDRESS.has(host) ? '127.0.0.1' : host, port)}/`;
}

/** A container's own addresses are of no use to anyone outside it. */
function lanAddresses(): string[] {
  if (existsSync('/.dockerenv') || existsSync('/run/.containerenv')) return [];
  return Object.entries(networkInterfaces())
    .flatMap(([name, addresses = []]) => (/^(docker|br-|veth|virbr)/.test(name) ? [] : addresses))
    .filter(({ internal, family }) => !internal && family === 'IPv4')
    .map(({ address }) => address);
}

function describeReach({ url, host }: Settings, port: number, query: string): string {
  if (url !== undefined) {
    const fix = isLoopback(host) ? ', so only a proxy on this machine reaches it. Without one, add --host 0.0.0.0' : '';
    return `It listens on ${hostAndPort(host, port)}${fix}.`;
  }
  if (isLoopback(host)) return 'It answers on this machine only: start with --host 0.0.0.0 to let friends in.';
  const links = EVERY_ADDRESS.has(host) ? lanAddresses().map((lan) => `http://${lan}:${port}/${query}`) : [];
  const nearby = links.length > 0 ? `Friends on your network open ${links.join(' or ')}\n` : '';
  return `${nearby}If friends reach this machine by another address, put that in the link, or start with --url.`;
}

/** What `serve` prints once the world is playable: first the link, then who can use it. */
export function bannerOf(settings: Settings, { worldName, port, invite, adminSecret, hasImport }: Opening): string {
  const query = linkTo('', invite);
  const url = publicUrlOf({ ...settings, port });
  const lines = [
    `${worldName} is open: ${url}${query}`,
    invite === undefined ? 'Anyone who can reach that address can join.' : 'Only those who have this link can join.',
    describeReach(settings, port, query),
  ];
  if (adminSecret !== undefined)
    lines.push(
      '',
      `To become the admin, open this link. It works once, so keep it to yourself:`,
      linkTo(url, invite, [LinkKey.admin, adminSecret]),
    );
  if (!hasImport) lines.push(...importHint(settings));
  return `\n${lines.join('\n')}\n\n`;
}
