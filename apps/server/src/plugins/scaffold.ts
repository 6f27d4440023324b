import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { INSTALLATION_FOLDER, PUBLIC_MODULES } from '../installation.ts';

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

/** Whether Node, looking upwards from `folder`, finds the package at `target`. A checkout or a global install is not found. */
function finds(folder: string, name: string, target: string): boolean {
  const candidate = join(folder, 'node_modules', name);
  if (existsSync(candidate)) return realpathSync(candidate) === realpathSync(target);
  return dirname(folder) !== folder && finds(dirname(folder), name, target);
}

/** The files of a new plugin, by name. `folder` is where they will lie, with no symbolic link on the way. */
export function scaffoldFiles(name: string, folder: string): Record<string, string> {
  const pathTo = (target: string): string => relative(folder, target).replaceAll('\\', '/');
  const json = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;
  const isInstalled = finds(folder, 'portalspace', INSTALLATION_FOLDER);
  const nodeTypes = dirname(createRequire(import.meta.url).resolve('@types/node/package.json'));
  const bin = isInstalled ? 'portalspace' : `node "${pathTo(join(INSTALLATION_FOLDER, 'bin/portalspace.mjs'))}"`;
  const paths = Object.fromEntries(Array.from(PUBLIC_MODULES, ([module, { types }]) => [module, [pathTo(types)]]));
  return {
    'index.ts': plugin(name),
    'index.test.ts': test(name),
    'package.json': json({
      name: `portalspace-plugin-${name}`,
      version: '0.1.0',
      type: 'module',
      main: 'index.ts',
      scripts: { test: `${bin} plugin test .` },
    }),
    'tsconfig.json': json({
      compilerOptions: {
        target: 'es2023',
        lib: ['es2023'],
        module: 'esnext',
        moduleResolution: 'bundler',
        types: ['node'],
        strict: true,
        noEmit: true,
        allowImportingTsExtensions: true,
        skipLibCheck: true,
        ...(!isInstalled && { paths }),
        ...(!finds(folder, '@types/node', nodeTypes) && { typeRoots: [pathTo(dirname(nodeTypes))] }),
      },
    }),
  };
}
