// The plainest host that there is: files under a sub-path, with a content type and no other header.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, normalize } from 'node:path';

const PREFIX = '/games/my%20game/';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

export interface StaticHost {
  url: string;
  /** Each file that it has sent, with its size. */
  sent: { path: string; bytes: number }[];
  /** What it was asked for and does not have. */
  missing: string[];
  close(): void;
}

export async function startStaticHost(folder: string): Promise<StaticHost> {
  const [sent, missing]: [StaticHost['sent'], string[]] = [[], []];
  const server = createServer(({ url = '' }, response) => {
    const { pathname } = new URL(url, 'http://host');
    const path = normalize(`/${pathname.slice(PREFIX.length) || 'index.html'}`);
    (pathname.startsWith(PREFIX) ? readFile(join(folder, path)) : Promise.reject()).then(
      (bytes) => {
        sent.push({ path, bytes: bytes.length });
        response.setHeader('content-type', TYPES[extname(path)] ?? 'application/octet-stream').end(bytes);
      },
      () => {
        missing.push(pathname);
        response.writeHead(404).end();
      },
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PREFIX}`,
    sent,
    missing,
    close: () => server.close().closeAllConnections(),
  };
}
