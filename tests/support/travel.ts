import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gameWith } from './worlds.ts';

/** `/go ID` travels, opening an instance for a template. Each world has a sign, a line of HUD and a route with its id. */
const guide = (version: number) => `export default { name: 'guide', apiVersion: 1, setup(ctx) {
  const here = ctx.world.id;
  ctx.entities.spawn({ name: 'Sign of ' + here, model: 'bundled:chest', at: { ...ctx.world.spawn, y: ctx.world.spawn.y + 3 } });
  ctx.events.on('playerJoined', (player) => ctx.ui.show(player, 'in-' + here.replace('#', '-'), { type: 'text', text: 'Now in ' + here }));
  ctx.commands.add('version', { help: 'Version', run: ({ player }) => player.tell(here + ' runs ${version}') });
  ctx.commands.add('shut', { help: 'Close', run: () => void ctx.worlds.close(here) });
  ctx.commands.add('go', { help: 'Travel', async run({ player, text }) {
    const { id } = ctx.worlds.templates.includes(text) ? await ctx.worlds.open(text) : { id: text };
    player.tell('Leaving ' + here);
    await player.travel(id);
  } });
  ctx.http.add('GET /here', { run: () => new Response(here) });
} };`;

/** A game of these worlds, with the guide. */
export async function travellingGame(...worlds: string[]) {
  const game = await gameWith(worlds.join('\n  '));
  const plugins = join(game.folder, 'plugins');
  await mkdir(plugins);
  const saveGuide = (version: number) => writeFile(join(plugins, 'guide.js'), guide(version));
  await saveGuide(1);
  return { ...game, saveGuide, serve: (...args: string[]) => game.serve('--plugins', plugins, ...args) };
}
