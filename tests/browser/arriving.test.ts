import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { scratchFolder } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';
import { eventually, ON_THE_GREEN, PLAIN } from './playing.ts';

const openPage = useBrowser();

/** Tells a player of each change in their readiness, and teleports them once, when they are first ready. */
const WITNESS = `export default { name: 'witness', apiVersion: 1, setup(ctx) {
  ctx.players.each((player, scope) => {
    const seen = [];
    scope.time.every(0.03, () => {
      if (seen.at(-1) === player.ready) return;
      player.tell(seen.concat(player.ready).join());
      if (seen.push(player.ready) === 2) void player.teleport('32543,34645');
    });
  });
} };`;

test('a page that is left alone is ready once it has drawn the world, and again after a teleport', async () => {
  const plugins = await scratchFolder();
  await writeFile(join(plugins, 'witness.js'), WITNESS);
  const server = await startServer({ ...ON_THE_GREEN, plugins, args: [...ON_THE_GREEN.args, '--bare'] });
  onTestFinished(() => server.stop());
  const page = await openPage(server.link, { query: { ...PLAIN, distance: '1', name: 'Ada' } });
  await waitForState(page, 'ready');
  await eventually(() => page.locator('.told').last().textContent()).toBe('false,true,false,true');
  expect(errorsOf(page)).toEqual([]);
});
