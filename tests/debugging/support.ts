import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { runCli } from '../support/cli.ts';
import { type ServerOptions, startServer } from '../support/server.ts';

/** In a yard 6 m north of the spawn point: a guard on patrol, a crate, a hidden marker and a trigger. */
export const YARD = `
import { defineData, definePlugin } from 'portalspace';
import { Behaviours } from 'portalspace/plugins';

export default definePlugin({
  name: 'yard',
  apiVersion: 1,
  dependencies: ['behaviours', 'bodies'],
  settings: { password: { type: 'text', secret: true, default: 'open-sesame' } },
  setup(ctx) {
    const guard = ctx.entities.spawn({ model: 'bundled:villager', name: 'Guard', at: { x: -6, y: 12 } });
    const route = [{ x: -6, y: 40 }, { x: -6, y: 12 }];
    ctx.services.get(Behaviours).start(ctx, guard, [{ do: 'chase', sight: 0 }, { do: 'patrol', route }]);
    const crate = ctx.entities.spawn({ archetype: 'crate', name: 'Cargo', at: { x: 0, y: 6 } });
    const manifest = { keeper: guard, goods: new Set(['tea']), lock: ctx.settings.password, weigh() {} };
    crate.data.set(defineData('yard.manifest'), Object.assign(manifest, { self: manifest }));
    ctx.entities.spawn({ model: 'bundled:villager', name: 'Marker', hidden: true, at: { x: 5, y: 6 } });
    ctx.triggers.add({ at: { x: -4, y: 6 }, radius: 2 });
    ctx.storage.set('gate', { open: false, lock: ctx.settings.password });
    ctx.worlds.storage.set('record', 7);
    ctx.players.each((player) => ctx.storage.forPlayer(player).set('visits', 1));
    ctx.events.on('tick', () => {
      for (const end = performance.now() + 0.3; performance.now() < end; );
    });
  },
});
`;

const SETTINGS = `
worlds:
  lobby: { type: flat }
  cellar: { type: flat, plugins: [] }
`;

/** A game of two flat worlds. Its data folder's path is too long for a socket. */
export async function serveGame(files: Record<string, string>, options: ServerOptions = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'portalspace-'));
  for (const [name, text] of Object.entries({ 'portalspace.yaml': SETTINGS, ...files })) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  const data = join(folder, 'a long name '.repeat(10).trim());
  const args = ['--config', join(folder, 'portalspace.yaml'), ...(options.args ?? [])];
  const server = await startServer({ ...options, data, args });
  return {
    server,
    folder,
    data,
    repl: (input: string, ...flags: string[]) => runCli(['repl', '--data', data, ...flags], { input }),
    async stop() {
      await server.stop('SIGKILL');
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export type ServedGame = Awaited<ReturnType<typeof serveGame>>;
