import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually, PLAIN } from '../browser/playing.ts';
import { writeFiles } from '../carts/support.ts';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { runCli } from '../support/cli.ts';
import { startStaticHost, type StaticHost } from '../support/static-host.ts';
import { say } from './support.ts';

const openPage = useBrowser();
const AS_ADA = { query: { ...PLAIN, name: 'Ada' }, width: 480, height: 320 };
let folder: string;
let host: StaticHost;

const GAME = {
  'portalspace.yaml': 'title: Purse\nworlds:\n  lobby: { type: flat }\n  vault: { type: flat, instanced: true }\n',
  'plugins/purse/index.ts': `import { definePlugin } from 'portalspace';
    let copies = 0;
    export default definePlugin({ name: 'purse', apiVersion: 1, setup(ctx) {
      const coin = ctx.files.text('coin.txt');
      const show = (player) => ctx.ui.show(player, 'purse', { type: 'text',
        text: \`\${ctx.storage.forPlayer(player).get('coins') ?? 0} \${coin} in \${ctx.world.id}, copy \${copies}\` });
      copies++;
      ctx.players.each(show);
      ctx.commands.add('earn', { help: 'Earn', async run({ player }) {
        const own = ctx.storage.forPlayer(player);
        own.set('coins', (own.get('coins') ?? 0) + 1);
        show(player);
        await own.flush();
        player.tell('Banked ' + own.get('coins'));
      } });
      ctx.commands.add('hoard', { help: 'Hoard', run: () => ctx.storage.set('hoard', Array.from({ length: 40000 }, Math.random)) });
      ctx.commands.add('vault', { help: 'Go', run: async ({ player }) => player.travel((await ctx.worlds.open('vault')).id) });
      ctx.commands.add('fetch', { help: 'Walk', async run({ player }) {
        ctx.entities.spawn({ name: 'Wall', model: 'bundled:chest', scale: 4, solid: true, at: '0,8' });
        const dog = ctx.entities.spawn({ name: 'Dog', model: 'bundled:slime', at: '0,14' });
        player.tell('The dog has ' + await dog.walkTo('0,3'));
      } });
    } });`,
  'plugins/purse/coin.txt': 'groats',
  'plugins/greeter.lua': `return { name = "greeter", apiVersion = 1, setup = function(ctx)
    ctx.commands.add("hi", { help = "Say hello", run = function(call) call.player.tell("Hello, " .. call.player.name) end })
  end }`,
};

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'portalspace-'));
  await writeFiles(folder, GAME);
  const { code, stderr } = await runCli(['export', '--out', 'site'], { cwd: folder });
  if (code !== 0) throw new Error(stderr);
  host = await startStaticHost(join(folder, 'site'));
});
afterAll(async () => {
  host.close();
  await rm(folder, { recursive: true });
});

async function play(options = {}) {
  const page = await openPage(host.url, { ...AS_ADA, ...options });
  await waitForState(page, 'ready');
  return page;
}

test('TypeScript and Lua plugins, paths and instances work, and a second tab takes over with all that the first had', async () => {
  const first = await play();
  await say(first, '/hi');
  await first.getByText('Hello, Ada').waitFor();
  await say(first, '/fetch');
  await first.getByText('The dog has arrived').waitFor();
  await say(first, '/vault');
  await first.getByText('0 groats in vault#1, copy 1').waitFor();
  await waitForState(first, 'ready');
  await say(first, '/earn');
  await first.getByText('1 groats in vault#1').waitFor();

  const second = await play({ beside: first, query: { ...PLAIN, name: 'ADA' } });
  await second.getByText('1 groats in lobby').waitFor();
  await first.getByText('You have opened this game in another tab').waitFor();
  expect(await first.innerText('body')).not.toContain('not saved');
  expect([await second.title(), errorsOf(first), errorsOf(second), host.missing]).toEqual(['Purse', [], [], []]);
});

test('a full store is announced, acknowledges nothing, keeps a second tab out, and loses nothing once it has room', async () => {
  const page = await play();
  const browser = await page.context().newCDPSession(page);
  const { origin } = new URL(host.url);
  await browser.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await eventually(async () => {
    await say(page, '/hoard');
    return page.innerText('body');
  }).toContain('Your progress is not being saved: this browser’s storage is full');
  await say(page, '/earn');
  await page.getByText('1 groats').waitFor();

  const second = await openPage(host.url, { ...AS_ADA, beside: page });
  await second.getByText('has progress that it could not save').waitFor();
  await second.close();
  expect(await page.innerText('body')).not.toContain('Banked');

  await browser.send('Storage.overrideQuotaForOrigin', { origin });
  await page.getByText('Banked 1').waitFor();
  expect(await page.innerText('body')).not.toContain('not being saved');
  await page.reload();
  await page.getByText('1 groats in lobby').waitFor();
});

test('a browser that stores nothing says so, and the game can still be played', async () => {
  const block = `indexedDB.open = () => { throw new DOMException('Access is denied.', 'SecurityError'); };`;
  const page = await play({
    prepare: (blocked) =>
      blocked.route('**/game-worker-*.js', async (route) =>
        route.fulfill({ contentType: 'text/javascript', body: block + (await (await route.fetch()).text()) }),
      ),
  });
  await page.getByText('Your progress is not being saved: this browser will not store it (Access is denied)').waitFor();
  await say(page, '/earn');
  await page.getByText('1 groats').waitFor();
  expect(await page.innerText('body')).not.toContain('Banked');
});
