import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gameWith } from '../support/worlds.ts';

const PLUGIN = `
import { definePlugin } from 'portalspace';
export default definePlugin({ name: 'garage', apiVersion: 1, dependencies: ['vehicles'], setup(ctx) {
  const parked = {
    car: ctx.entities.spawn({ archetype: 'car', at: '14,0' }),
    forklift: ctx.entities.spawn({ archetype: 'forklift', at: '22,0' }),
  };
  ctx.entities.spawn({ archetype: 'crate', name: 'Crate', at: '22,1.6' });
  ctx.commands.add('drive', { help: 'Drive', run: ({ player, text }) => player.enter(parked[text]) });
  ctx.commands.add('go', { help: 'Travel', run: ({ player, text }) => player.travel(text) });
} });`;

/** A game with a car and a forklift, too far from the spawn point for a page to fetch Jolt. */
export async function garage(worlds = 'lobby: { type: flat }') {
  const game = await gameWith(worlds);
  const plugins = join(game.folder, 'plugins');
  await mkdir(plugins);
  await writeFile(join(plugins, 'garage.ts'), PLUGIN);
  return { ...game, serve: (...args: string[]) => game.serve('--plugins', plugins, ...args) };
}
