import { isLoopback, linkTo } from '@portalspace/accounts';
import { LinkKey } from '@portalspace/protocol';
import { importHint } from './import-hint.ts';
import { lanAddresses } from './lan.ts';
import type { Settings } from './settings.ts';

export interface Opening {
  worldName: string;
  port: number;
  /** Absent if anyone may join. */
  invite: string | undefined;
  /** For the link that makes the first admin. Absent once there is one. */
  adminSecret: string | undefined;
  hasImport: boolean;
  /** For a node of a cluster: its name, and how many nodes there are. */
  cluster?: { name: string; nodes: number };
}

type Whereabouts = Pick<Settings, 'url' | 'host' | 'port'>;

export const listensEverywhere = ({ host }: Pick<Settings, 'host'>): boolean => host === '0.0.0.0' || host === '::';

const hostAndPort = (host: string, port: number): string => `${host.includes(':') ? `[${host}]` : host}:${port}`;

function urlOf({ url, host, port }: Whereabouts, anyAddress = '127.0.0.1'): string {
  return url ?? `http://${hostAndPort(listensEverywhere({ host }) ? anyAddress : host, port)}/`;
}

/** Where other people find the server, ending in a slash. Invite and sign-in links start with it. */
export const publicUrlOf = (whereabouts: Whereabouts): string => urlOf(whereabouts, lanAddresses()[0]);

function describeReach({ url, host }: Settings, port: number, query: string): string {
  if (url !== undefined) {
    const fix = isLoopback(host) ? ', so only a proxy on this machine reaches it. Without one, add --host 0.0.0.0' : '';
    return `It listens on ${hostAndPort(host, port)}${fix}.`;
  }
  if (isLoopback(host)) return 'It answers on this machine only: start with --host 0.0.0.0 to let friends in.';
  const links = listensEverywhere({ host }) ? lanAddresses().map((lan) => `http://${lan}:${port}/${query}`) : [];
  const nearby = links.length > 0 ? `Friends on your network open ${links.join(' or ')}\n` : '';
  return `${nearby}If friends reach this machine by another address, put that in the link, or start with --url.`;
}

/** What `serve` prints once the world is playable: first the link, then who can use it. */
export function bannerOf(settings: Settings, opening: Opening): string {
  const { worldName, port, invite, adminSecret, hasImport, cluster } = opening;
  const query = linkTo('', invite);
  const url = urlOf({ ...settings, port });
  const lines = [
    `${settings.title ?? worldName} is open: ${url}${query}`,
    invite === undefined ? 'Anyone who can reach that address can join.' : 'Only those who have this link can join.',
    describeReach(settings, port, query),
  ];
  if (settings.worlds.length > 1) {
    const ids = settings.worlds.map(({ id, entry }) => `${id}${entry.instanced ? ' (instanced)' : ''}`);
    lines.push(`Its worlds are ${ids.join(', ')}. Newcomers start in the first.`);
  }
  if (cluster)
    lines.push(`This is the node ${cluster.name}, in a cluster of ${cluster.nodes}. Any node takes any player.`);
  if (adminSecret !== undefined)
    lines.push(
      '',
      `To become the admin, open this link. It works once, so keep it to yourself:`,
      linkTo(url, invite, [LinkKey.admin, adminSecret]),
    );
  if (!hasImport) lines.push(...importHint(settings));
  return `\n${lines.join('\n')}\n\n`;
}
