import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { topple } from './bodies-game.ts';

const open = useBrowser();
const JOLT = '/node_modules/jolt-physics/dist/jolt-physics.wasm';

test('in a worker a tower of crates falls as it does in Node, to the bit', async () => {
  const contents =
    "import { topple } from './bodies-game.ts'; topple().then(postMessage, (error) => postMessage(error.stack));";
  const stdin = { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
  const { outputFiles } = await build({ stdin, bundle: true, platform: 'browser', format: 'esm', write: false });
  const fromRoot = (path: string) => readFile(new URL(`../..${path}`, import.meta.url));
  const files: Record<string, [string, string | Buffer]> = {
    '/worker.js': ['text/javascript', outputFiles[0].text],
    [`${JOLT}.js`]: ['text/javascript', await fromRoot(`${JOLT}.js`)],
    [`${JOLT}.wasm`]: ['application/wasm', await fromRoot(`${JOLT}.wasm`)],
  };
  const server = createServer(({ url }, response) => {
    const [type, content] = files[url!] ?? ['text/html', ''];
    response.setHeader('content-type', type).end(content);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const page = await open(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  const inWorker = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const worker = new Worker('/worker.js', { type: 'module' });
        worker.addEventListener('message', (event) => resolve(event.data));
        worker.addEventListener('error', (event) => resolve(event.message));
      }),
  );
  const inNode = await topple();
  expect(inNode.errors).toEqual([]);
  expect(inNode.highest).toBeLessThan(4);
  expect(inWorker).toEqual(inNode);
});
