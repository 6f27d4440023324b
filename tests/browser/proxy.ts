import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

const SUB_PATH = '/games/ours/';

/** A TCP relay on loopback, for the running test. It serves the world under a sub-path, and its links can be cut. */
export async function startProxy(link: string) {
  let target = new URL(link);
  const browserEnds = new Set<Socket>();
  const serverEnds = new Set<Socket>();
  let down = false;

  const proxy = createServer((browserEnd) => {
    if (down) return void browserEnd.destroy();
    const serverEnd = connect(Number(target.port), target.hostname);
    browserEnds.add(browserEnd.on('error', () => browserEnd.destroy()));
    serverEnds.add(serverEnd.on('error', () => serverEnd.destroy()));
    browserEnd.on('data', (bytes) => serverEnd.write(bytes.toString('latin1').replace(` ${SUB_PATH}`, ' /'), 'latin1'));
    serverEnd.pipe(browserEnd);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => {
    for (const socket of [...browserEnds, ...serverEnds]) socket.destroy();
    proxy.close();
  });

  return {
    link: `http://127.0.0.1:${proxy.address().port}${SUB_PATH}${target.search}`,
    /** The browser loses its links, while the server still believes in them, as when a laptop changes networks. */
    cut() {
      down = true;
      for (const socket of browserEnds) socket.destroy();
    },
    /** Lets new links through again, to another server if one is given. */
    mend(newLink = link) {
      target = new URL(newLink);
      down = false;
    },
  };
}
