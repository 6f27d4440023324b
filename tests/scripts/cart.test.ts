import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { join as joinServer } from '../accounts/support.ts';
import { gameOf, writeFiles } from '../carts/support.ts';
import { runCli } from '../support/cli.ts';

const [, GREETER] = /^```lua\n(.*?)^```/ms.exec(readFileSync('docs/scripts.md', 'utf8'))!;

test("a cart of scripts needs no --trust, unless it grants itself what is its host's to grant", async () => {
  const game = await gameOf({
    'portalspace.yaml':
      'worlds: { w: { type: flat } }\nplugin-settings: { greeter: { sandbox: { grants: [chat, routes], limits: { fuel: 9000000 } } } }',
    'plugins/greeter.lua': GREETER,
  });
  expect((await game.pack()).stdout).toContain('--trust');
  const refused = await runCli(['serve', game.cart, '--data', game.data, '--port', '0']);
  expect(refused.stderr).toMatch(
    /greeter may open routes \(the grant "routes"\); greeter has a higher "fuel" limit\. .*--trust/,
  );

  await writeFiles(game.folder, {
    'portalspace.yaml': 'worlds: { w: { type: flat } }\nplugin-settings: { greeter: { sandbox: { grants: [chat] } } }',
  });
  expect((await game.pack()).stdout).not.toContain('--trust');
  const ada = await joinServer(await game.serve(), { name: 'Ada' });
  expect(await ada.ask('/hi', 'Hello')).toBe('Hello, Ada! That makes 1.');
});
