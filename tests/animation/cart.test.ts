import { expect, test } from 'vitest';
import { eventually, join } from '../accounts/support.ts';
import { gameOf } from '../carts/support.ts';
import { vrmOf } from '../outfits/figures.ts';
import { acrobat } from './mannequin.ts';

const TREE = `
parameters: { alert: false }
states: { calm: { clip: idle }, wary: { clip: Nod, loop: true } }
start: calm
transitions: [{ to: wary, when: { alert: true } }]
events: { Nod: { nod: 0.5 } }
`;

const PLUGIN = `
import { definePlugin } from 'portalspace';
export default definePlugin({ name: 'art', apiVersion: 1, async setup(ctx) {
  await ctx.animations.load('guard', 'guard.yaml');
  const figure = { model: 'plugin:art/ada.vrm', clips: ['plugin:art/acrobat.glb'] };
  const guard = ctx.entities.spawn({ ...figure, name: 'Guard', at: { x: 2, y: 4 }, animationTree: 'guard' });
  ctx.outfits.add('boxy', { slot: 'body', model: figure.model, traits: { clips: figure.clips } });
  ctx.commands.add('alert', { help: '', async run({ player }) {
    guard.setParameters({ alert: true });
    const heard = await new Promise((resolve) => ctx.events.on('animationEvent', resolve));
    const from = player.position.y;
    player.animate('Lunge', { rootMotion: true });
    await ctx.time.wait(3);
    player.tell('A ' + heard.name + ', and a lunge of ' + (player.position.y - from).toFixed(1));
  } });
} });`;

test('a cart keeps its VRM, clips, tree and outfits, and an edge shows them to one who comes late', async () => {
  const game = await gameOf({
    'portalspace.yaml': 'worlds:\n  lobby: { type: flat }\nplugins: plugins\nbare: true\n',
    'plugins/art/index.ts': PLUGIN,
    'plugins/art/guard.yaml': TREE,
    'plugins/art/ada.vrm': await vrmOf({}),
    'plugins/art/acrobat.glb': await acrobat(),
  });
  expect(await game.pack()).toMatchObject({ code: 0 });
  const server = await game.serve('--trust', '--edges', '1');
  const ada = await join(server, { name: 'Ada' });
  await ada.ask('/outfit body boxy', 'You have changed');
  await eventually(() => ada.bot.me?.model).toMatch(/^plugin:art\/ada.vrm#/);
  // Her legs are shorter than the acrobat's.
  expect(await ada.ask('/alert', 'lunge')).toBe('A nod, and a lunge of 2.8');

  const bea = await join(server, { name: 'Bea' });
  await bea.ask('/outfit hat beret', 'You have changed');
  const seenBy = ({ bot }, who: string) => [...bot.entities.values()].find(({ name }) => name === who);
  for (const viewer of [ada, bea]) {
    await eventually(() => seenBy(viewer, 'Guard')).toMatchObject({
      parameters: { alert: true },
      tree: { states: { wary: {} } },
      look: { clips: [expect.stringContaining('acrobat.glb#')] },
    });
    await eventually(() => seenBy(viewer, 'Bea')?.look?.outfit?.garb).toBeDefined();
  }
  expect(seenBy(bea, 'Ada').model).toBe(ada.bot.me!.model);
  expect(server.logs()).not.toMatch(/cannot|lacks/);
});
