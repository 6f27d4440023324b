import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { lua } from './support.ts';
import { run } from './worker-script.ts';

const open = useBrowser();

test("in a browser's worker a script uses the same fuel and memory as in Node, and is stopped too", async () => {
  const wasm = [...readFileSync('dist/node/lua.wasm')];
  const code = lua(
    's',
    `ctx.task(function()
      for _ = 1, 3 do
        ctx.time.wait(0)
        local keys = {}
        for key in pairs({ a = 1, b = 2, [{}] = 3, c = 4 }) do keys[#keys + 1] = tostring(key) end
        print(keys, math.random(1000), math.sin(1e6), ctx.entities.spawn({ model = "bundled:villager", at = "1,2" }).position.y)
      end
      while true do pcall(type, 1) end
    end)`,
  );
  const { outputFiles } = await build({
    stdin: {
      contents:
        "import { run } from './worker-script.ts'; onmessage = ({ data }) => run(...data).then(postMessage, (error) => postMessage(error.stack));",
      resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    },
    bundle: true,
    platform: 'browser',
    write: false,
    logLevel: 'silent',
  });
  const page = await open('about:blank');
  const inWorker = await page.evaluate(
    ([bundle, data]) =>
      new Promise((resolve) => {
        const worker = new Worker(URL.createObjectURL(new Blob([bundle], { type: 'text/javascript' })));
        worker.addEventListener('message', (event) => resolve(event.data));
        worker.postMessage(data);
      }),
    [outputFiles[0].text, [wasm, code]] as const,
  );
  expect(inWorker).toContainEqual(expect.stringContaining('ran out of fuel, as an endless loop does (s.lua:9)'));
  expect(inWorker).toEqual(await run(wasm, code));
});
