import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** A TCP relay on loopback whose links can be cut. It closes when the running test ends. */
export async function startProxy(link: string) {
  const target = new URL(link);
  const browserEnds = new Set<Socket>();
  const serverEnds = new Set<Socket>();
  let down = false;

  const proxy = createServer((browserEnd) => {
    if (down) return void browserEnd.destroy();
    const serverEnd = connect(Number(target.port), target.hostname);
    browserEnds.add(browserEnd.on('error', () => browserEnd.destroy()));
    serverEnds.add(serverEnd.on('error', () => serverEnd.destroy()));
    browserEnd.pipe(serverEnd).pipe(browserEnd);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => {
    for (const socket of [...browserEnds, ...serverEnds]) socket.destroy();
    proxy.close();
  });

  return {
    link: `http://127.0.0.1:${proxy.address().port}/${target.search}`,
    /** The browser loses its links, while the server still believes in them, as when a laptop changes networks. */
    cut() {
      down = true;
      for (const socket of browserEnds) socket.destroy();
    },
    mend: () => (down = false),
  };
}
