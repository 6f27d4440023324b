import { jsonText, linkToInstallation } from '../project-files.ts';

const plugin = (name: string): string => `import { definePlugin } from 'portalspace';

export default definePlugin({
  name: '${name}',
  apiVersion: 1,
  setup(ctx) {
    // Change the text and save: everyone sees it at once.
    ctx.ui.show('everyone', 'banner', { type: 'text', text: 'Type /${name}', corner: 'top' });

    ctx.commands.add('${name}', {
      help: 'Get a greeting',
      run({ player }) {
        const saved = ctx.storage.forPlayer(player);
        const count = (saved.get<number>('count') ?? 0) + 1;
        saved.set('count', count);
        player.tell(\`Hello, \${player.name}! That makes \${count}.\`);
        ctx.ui.play('everyone', { type: 'particles', at: player, color: '#fc4', count: 60, rise: 3 });
      },
    });
  },
});
`;

const test = (name: string): string => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTestWorld } from 'portalspace/testing';
import plugin from './index.ts';

await test('/${name} greets a player, and keeps count across a restart', async (t) => {
  const world = await createTestWorld({ plugins: [plugin] });
  t.after(() => world.close());

  for (const count of [1, 2]) {
    const ada = await world.join('Ada');
    ada.say('/${name}');
    await world.tick();
    assert.deepEqual(ada.messages, [\`Hello, Ada! That makes \${count}.\`]);
    await world.restart();
  }
});
`;

/** The files of a new plugin, by name. `folder` is where they will lie, with no symbolic link on the way. */
export function scaffoldFiles(name: string, folder: string): Record<string, string> {
  const { bin, tsconfig } = linkToInstallation(folder);
  return {
    'index.ts': plugin(name),
    'index.test.ts': test(name),
    'package.json': jsonText({
      name: `portalspace-plugin-${name}`,
      version: '0.1.0',
      type: 'module',
      main: 'index.ts',
      scripts: { test: `${bin} plugin test .` },
    }),
    'tsconfig.json': tsconfig,
  };
}
