import { Refusal } from '@portalspace/common';
import { jsonText, linkToInstallation } from '../project-files.ts';
import { luarcText } from './annotations.ts';
import { fennelFiles, luaFiles } from './script-scaffolds.ts';

/** As its files end. */
export type Language = 'ts' | 'lua' | 'fnl';

const SPELLINGS: [RegExp, Language][] = [
  [/^\.?(?:ts|typescript)$/i, 'ts'],
  [/^\.?lua(?: ?5\.?4)?$/i, 'lua'],
  [/^\.?(?:fnl|fennel)$/i, 'fnl'],
];

export function languageOf(given: string): Language {
  const found = SPELLINGS.find(([spelling]) => spelling.test(given.trim()));
  if (found) return found[1];
  throw new Refusal(`--lang takes ts, lua or fennel, and not ${JSON.stringify(given)}.`);
}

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
export function scaffoldFiles(name: string, language: Language, folder: string): Record<string, string> {
  const { bin, tsconfig } = linkToInstallation(folder);
  const scripts = { test: `${bin} plugin test .` };
  const manifest = { 'package.json': jsonText({ private: true, scripts }) };
  if (language === 'lua') return { ...luaFiles(name), ...manifest, '.luarc.json': luarcText('..') };
  if (language === 'fnl') return { ...fennelFiles(name), ...manifest };
  return {
    'index.ts': plugin(name),
    'index.test.ts': test(name),
    'package.json': jsonText({
      name: `portalspace-plugin-${name}`,
      version: '0.1.0',
      type: 'module',
      main: 'index.ts',
      scripts,
    }),
    'tsconfig.json': tsconfig,
  };
}
