import { expect, test } from 'vitest';
import { errorsOf, takeScreenshot, useBrowser, waitForState } from '../support/browser.ts';
import { FIXTURE } from '../support/fixture.ts';
import { travellingGame } from '../support/travel.ts';
import { eventually, EXACT } from './playing.ts';

const openPage = useBrowser();

/** Counts what is alive on the GPU, and the sockets that the page has opened. */
function keepCounts() {
  const counts = ((globalThis as any).counts = { sockets: 0 });
  const gl = WebGL2RenderingContext.prototype;
  for (const kind of ['Buffer', 'Texture', 'Program', 'Framebuffer', 'Renderbuffer', 'VertexArray']) {
    const [create, remove, alive] = [gl[`create${kind}`], gl[`delete${kind}`], new Set()];
    gl[`create${kind}`] = function () {
      const made = create.call(this);
      counts[kind] = alive.add(made).size;
      return made;
    };
    gl[`delete${kind}`] = function (made) {
      alive.delete(made);
      counts[kind] = alive.size;
      remove.call(this, made);
    };
  }
  globalThis.WebSocket = new Proxy(WebSocket, { construct: (Real, [url]) => (counts.sockets++, new Real(url)) });
}

test('a page travels to a world of dats and to an instance and back, on one socket, and keeps nothing of them', async () => {
  const game = await travellingGame(
    'lobby: { type: flat }',
    `town: { type: dats, folder: ${JSON.stringify(FIXTURE)}, spawn: '32532,34655' }`,
    'arena: { type: flat, instanced: true }',
  );
  const server = await game.serve('--bare');
  const query = { ...EXACT, distance: '1', name: 'Ada' };
  const page = await openPage(server.link, { query, prepare: (opened) => opened.addInitScript(keepCounts) });
  await waitForState(page, 'ready');
  const lobby = await takeScreenshot(page);

  async function go(typed: string, id = typed) {
    await page.keyboard.press('Enter');
    await page.keyboard.type(`/go ${typed}`);
    await page.keyboard.press('Enter');
    await page.waitForSelector(`html[data-world="${id}"][data-state=ready]`);
    await eventually(() => page.getByText(/^Now in/).allInnerTexts()).toEqual([`Now in ${id}`]);
    const shot = await takeScreenshot(page);
    return { ground: shot.at(0.3, 0.62), counts: await page.evaluate('counts') };
  }

  const town = await go('town');
  expect(town.ground).not.toEqual(lobby.at(0.3, 0.62));
  expect(await page.title()).not.toContain('Lobby');
  const back = await go('lobby');
  await go('arena', 'arena#1');
  await go('arena', 'arena#2');
  const again = await go('lobby');
  expect(again.counts).toEqual({ ...(back.counts as object), sockets: 1 });
  await eventually(() => page.workers().length).toBe(2);
  expect(errorsOf(page)).toEqual([]);
});
