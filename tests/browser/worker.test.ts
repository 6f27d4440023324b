import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compileInk } from '@portalspace/ink';
import { builtInPlugins } from '@portalspace/rules';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { play } from './worker-game.ts';

const BAKER = new URL('../../packages/game/rules/src/island/stories/baker.ink', import.meta.url);
const open = useBrowser();

/** For a browser, esbuild refuses any of Node's modules. */
const bundle = (contents: string) =>
  build({
    stdin: { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    bundle: true,
    platform: 'browser',
    write: false,
    metafile: true,
    logLevel: 'silent',
  });

test('the runtime and the rules bundle with no format, no kind of world and nothing of Node', async () => {
  const { metafile, outputFiles } = await bundle(
    "export * from '@portalspace/runtime'; export * from '@portalspace/rules';",
  );
  const inputs = Object.keys(metafile.inputs);
  expect(inputs).toContain('packages/game/plugin-host/src/host.ts');
  expect(inputs.filter((path) => /^packages\/(formats|worlds|hosting|game\/loader)\//.test(path))).toEqual([]);
  expect(outputFiles).toHaveLength(1);
});

test('in a worker a player joins, talks and fights, and the world ends as it does in Node', async () => {
  const stories = { 'stories/baker.ink': readFileSync(BAKER, 'utf8') };
  // The game in Node compiles the stories, and the worker is given them as data.
  const compiled = [];
  const inNode = await play(stories, async (source) => {
    const story = await compileInk(source);
    compiled.push([source.file, { ...story, flows: [...story.flows] }]);
    return story;
  });
  const { outputFiles } = await bundle(`import { play } from './worker-game.ts';
    onmessage = ({ data: { stories, compiled } }) => {
      const byFile = new Map(compiled.map(([file, story]) => [file, { ...story, flows: new Map(story.flows) }]));
      play(stories, async ({ file }) => byFile.get(file)).then(postMessage, (error) => postMessage(error.stack));
    };`);
  const page = await open('about:blank');
  const result = await page.evaluate(
    ([code, data]) =>
      new Promise((resolve) => {
        const worker = new Worker(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
        worker.addEventListener('message', (event) => resolve(event.data));
        worker.addEventListener('error', (event) => resolve(event.message));
        worker.postMessage(data);
      }),
    [outputFiles[0].text, { stories, compiled }] as const,
  );
  expect(result).toEqual({
    errors: [expect.stringMatching(/^Plugin bakery failed in \/oops/)],
    greeting: expect.stringMatching(/^A new face! Have a loaf/),
    messages: expect.arrayContaining([expect.stringContaining('Hello')]),
    bread: 2,
    ratHealth: 0,
    running: builtInPlugins.length + 1,
    hash: inNode.hash,
  });
});
