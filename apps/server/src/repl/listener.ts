import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { newSecret } from '@portalspace/accounts';
import type { Logger } from '@portalspace/common';
import type { Game } from '@portalspace/runtime';
import type { Settings } from '../serve/settings.ts';
import { type Address, ADDRESS_FILE } from './wire.ts';

const CONNECTIONS_MAX = 32;

/** It is not in the data folder, whose path may be too long for a socket, and whose disk or backups may not take one. */
function newSocketPath(): string {
  const name = `portalspace-${randomUUID()}`;
  if (process.platform === 'win32') return `\\\\.\\pipe\\${name}`;
  // Linux has names that are no files, and go when the process does.
  if (process.platform === 'linux') return `\0${name}`;
  const path = join(tmpdir(), name);
  return Buffer.byteLength(path) <= 103 ? path : join('/tmp', name);
}

/** Waits for `portalspace repl`, and loads what serves it only then. Resolves with a function that stops it. */
export async function listenForRepl(game: Game, settings: Settings, log: Logger): Promise<() => Promise<void>> {
  const data = resolve(settings.data);
  const file = join(data, ADDRESS_FILE);
  const address: Address = { socket: newSocketPath(), key: newSecret() };
  const sockets = new Set<Socket>();
  let serving: Promise<(socket: Socket) => Promise<void>> | undefined;
  const server = createServer((socket) => {
    sockets.add(socket.on('error', () => socket.destroy()).once('close', () => sockets.delete(socket)));
    serving ??= import('./sessions.ts').then(({ createSessions }) =>
      createSessions({ game, data, pluginsFolder: resolve(settings.plugins), key: address.key, log }),
    );
    serving.then((serve) => serve(socket)).catch(() => socket.destroy());
  });
  server.maxConnections = CONNECTIONS_MAX;
  try {
    await once(server.listen(address.socket), 'listening');
    await mkdir(data, { recursive: true });
    // One that a crash has left behind would keep its owner and its mode.
    await rm(file, { force: true });
    await writeFile(file, JSON.stringify(address), { mode: 0o600, flag: 'wx' });
  } catch (error) {
    log.warn({}, `"portalspace repl" will not find this server: ${(error as Error).message}`);
  }
  return async () => {
    server.close();
    for (const socket of sockets) socket.destroy();
    // Nodes of a cluster may share a folder, and then the file is the latest one's.
    if ((await readFile(file, 'utf8').catch(() => '')).includes(address.key)) await rm(file, { force: true });
  };
}
