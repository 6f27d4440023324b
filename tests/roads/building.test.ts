import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { besideLine, metersBetween } from '@portalspace/space';
import { expect, test } from 'vitest';
import { PLAIN } from '../browser/playing.ts';
import { errorsOf, PATIENCE_MS, useBrowser, waitForState } from '../support/browser.ts';
import { runCli } from '../support/cli.ts';
import { gameWith } from '../support/worlds.ts';

const openPage = useBrowser();
const SIZE = { width: 900, height: 480 };
const slowly = (read) => expect.poll(read, { timeout: PATIENCE_MS, interval: 500 });

test('a builder draws a road and removes one, routes follow, and undo brings it back', async () => {
  const game = await gameWith('terra: { type: planet, seed: 7, scenery: false }');
  const server = await game.serve();
  async function ask(code: string) {
    const { stdout } = await runCli(['repl', '--data', game.data], { input: `'<' + JSON.stringify(${code}) + '>'\n` });
    return JSON.parse(/<(.*)>/.exec(stdout)![1]);
  }
  const kindsAt = ({ x, y }) => ask(`(await ctx.world.streets('${x},${y}', 5)).roads.map((road) => road.kind)`);
  const line = await ask(
    `(await ctx.world.streets(ctx.world.spawn)).roads.find((road) => road.kind === 'highway').points.slice(200, 203)`,
  );
  const [on, beside] = [line[1], besideLine(line, 60)[1]];
  // The highway is in the middle of the picture, and the camera is over the field beside it.
  const view = { eye: `${beside.x},${beside.y},${on.z + 70}`, target: `${on.x},${on.y},${on.z}` };
  const page = await openPage(server.adminLink!, {
    query: { ...PLAIN, ...view, renderer: 'cpu', distance: '1', name: 'Ada' },
    ...SIZE,
  });
  await waitForState(page, 'ready');
  await page.getByRole('button', { name: 'Build' }).click();
  await page.addStyleTag({ content: '.hud { display: none }' });
  await page.getByRole('tab', { name: 'Roads' }).click();
  const middle: [number, number] = [SIZE.width / 2, SIZE.height / 2];
  for (const [x, y] of [middle, [470, 310], [540, 380]]) await page.mouse.click(x, y);
  await page.keyboard.press('Enter');
  await slowly(() => kindsAt(on)).toEqual(expect.arrayContaining(['highway', 'built']));

  const file = join(game.folder, 'edits.yaml');
  const edits = (...args: string[]) => runCli(['edits', ...args, file, '--data', game.data, ...game.flags]);
  await page.getByRole('button', { name: 'Remove' }).click();
  await page.mouse.click(middle[0] + 120, middle[1]);
  await slowly(() => kindsAt(on)).toEqual(['built']);
  await edits('export');
  const exported = await readFile(file, 'utf8');
  expect(exported).toMatch(/roads:.*removes: /s);

  await page.keyboard.press('KeyZ');
  await slowly(() => kindsAt(on)).toContain('highway');
  const end = await ask(
    `(await ctx.world.streets('${on.x},${on.y}', 5)).roads.find((road) => road.kind === 'built').points.at(-1)`,
  );
  const last = await ask(`(await ctx.world.route(ctx.world.spawn, '${end.x},${end.y}')).at(-1)`);
  expect(metersBetween(end, on)).toBeGreaterThan(20);
  expect(metersBetween(last, end)).toBeLessThan(1);
  expect(errorsOf(page)).toEqual([]);

  await server.stop();
  await writeFile(
    file,
    `${exported.replace(/^roads:.*/ms, '')}roads:\n  - { key: a, points: [[900, 900], [903, 900]] }\n`,
  );
  expect((await edits('import')).stderr).toContain('Points 1 and 2 must be at least 8 m apart');
});
