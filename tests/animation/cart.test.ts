import { expect, test } from 'vitest';
import { eventually, join } from '../accounts/support.ts';
import { gameOf } from '../carts/support.ts';
import { ANSWER, filesOfGame } from './shared-game.ts';

test('a cart keeps its VRM, clips, tree and outfits, and an edge shows them to one who comes late', async () => {
  const game = await gameOf(await filesOfGame());
  expect(await game.pack()).toMatchObject({ code: 0 });
  const server = await game.serve('--trust', '--edges', '1');
  const ada = await join(server, { name: 'Ada' });
  await ada.ask('/outfit body boxy', 'You have changed');
  await eventually(() => ada.bot.me?.model).toMatch(/^plugin:art\/ada.vrm#/);
  expect(await ada.ask('/alert', 'lunge')).toBe(ANSWER);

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
