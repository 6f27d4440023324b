// Stands between one client and a service on loopback, to cut that client off.
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export interface Relay {
  /** The service's URL, by way of the relay. */
  url: string;
  /** Nothing passes and nothing is closed, as when a cable is pulled. */
  silence(): void;
  /** What was held back passes. */
  heal(): void;
  /** Closes the connections that are open. New ones are taken. */
  drop(): void;
  /** The next time that a client sends this text, the service gets it, and the client is cut off before the answer. */
  loseAnswerTo(text: string): Promise<void>;
  /** The next time that a client sends this text, the service gets it, and then the relay falls silent. */
  silenceAfter(text: string): Promise<void>;
  close(): Promise<void>;
}

export async function startRelay(serviceUrl: string): Promise<Relay> {
  const url = new URL(serviceUrl);
  const port = Number(url.port);
  const sockets = new Set<Socket>();
  let isSilent = false;
  let trap: { text: string; effect: 'cut' | 'silence'; resolve(): void } | undefined;

  function silence(): void {
    isSilent = true;
    for (const socket of sockets) socket.pause();
  }

  const server = createServer({ noDelay: true }, (client) => {
    const service = connect({ port, host: '127.0.0.1', noDelay: true });
    let sprung: typeof trap;
    client.on('data', (bytes) => {
      if (trap && bytes.includes(trap.text)) [sprung, trap] = [trap, undefined];
      service.write(bytes);
      if (sprung?.effect !== 'silence') return;
      silence();
      sprung.resolve();
      sprung = undefined;
    });
    service.on('data', (bytes) => {
      if (!sprung) return void client.write(bytes);
      client.destroy();
      sprung.resolve();
    });
    for (const [socket, other] of [
      [client, service],
      [service, client],
    ]) {
      sockets.add(socket);
      socket.on('error', () => {});
      socket.on('close', () => {
        sockets.delete(socket);
        other.end();
      });
      if (isSilent) socket.pause();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.port = String((server.address() as AddressInfo).port);

  const drop = (): void => sockets.forEach((socket) => socket.destroy());
  return {
    url: url.href,
    silence,
    heal() {
      isSilent = false;
      for (const socket of sockets) socket.resume();
    },
    drop,
    loseAnswerTo: (text) => new Promise((resolve) => (trap = { text, effect: 'cut', resolve })),
    silenceAfter: (text) => new Promise((resolve) => (trap = { text, effect: 'silence', resolve })),
    async close() {
      drop();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
