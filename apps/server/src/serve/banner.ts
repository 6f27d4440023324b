import type { RunningServer } from './server.ts';

const EVERY_ADDRESS = new Set(['0.0.0.0', '::']);

/** What `serve` prints once the world is playable: the link, and who can use it. */
export function bannerOf(host: string, { worldName, port, invite }: RunningServer): string {
  const shownHost = EVERY_ADDRESS.has(host) ? '127.0.0.1' : host.includes(':') ? `[${host}]` : host;
  const link = `http://${shownHost}:${port}/${invite === undefined ? '' : `?invite=${encodeURIComponent(invite)}`}`;
  const who =
    invite === undefined ? 'Anyone who can reach that address can join.' : 'Only those who have this link can join.';
  const isLoopback = /^(127\.|localhost$|::1$)/.test(host);
  const reach = isLoopback
    ? 'It answers on this machine only: start with --host 0.0.0.0 to let friends in.'
    : "Friends put this machine's address in the link.";
  return `\n${worldName} is open: ${link}\n${who}\n${reach}\n\n`;
}
