import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export interface CountingRelay {
  url: string;
  /** All that the server has sent so far: headers, bodies and socket frames, as compressed. */
  readonly bytes: number;
  close(): void;
}

/** Stands between a browser and a server on loopback. */
export async function startCountingRelay(serverUrl: string): Promise<CountingRelay> {
  const sockets = new Set<Socket>();
  let bytes = 0;
  const relay = createServer({ noDelay: true }, (browser) => {
    const server = connect({ port: Number(new URL(serverUrl).port), host: '127.0.0.1', noDelay: true });
    server.on('data', (data) => (bytes += data.length));
    browser.pipe(server).pipe(browser);
    for (const socket of [browser, server]) {
      sockets.add(socket);
      socket.on('error', () => [browser, server].forEach((end) => end.destroy()));
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(relay.address() as AddressInfo).port}/`,
    get bytes() {
      return bytes;
    },
    close() {
      relay.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
