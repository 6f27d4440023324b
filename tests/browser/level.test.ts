import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeLevel } from '../levels/support.ts';
import { quartered } from '../models/glbs.ts';
import { errorsOf, takeScreenshot, useBrowser } from '../support/browser.ts';
import { gameWith } from '../support/worlds.ts';
import { eventually } from './playing.ts';
import { lookFrom, placeOf } from './viewing.ts';

const openPage = useBrowser();

const hueOf = (color: number[]) =>
  Math.max(...color) < 110 ? 'dark' : ['red', 'green', 'blue'][color.indexOf(Math.max(...color))];

test("at night a page shows a level's lamp and what glows, hides what only collides, and follows a save", async () => {
  const game = await gameWith('arena: { type: level, file: arena.glb, time: midnight }');
  const green = await quartered('png', ...Array(4).fill([0, 255, 0, 255]));
  const save = (lamp: [number, number, number]) =>
    writeLevel(join(game.folder, 'arena.glb'), (level) => {
      const glowing = (image?) => level.material(undefined, image).setEmissiveFactor([0, 1, 0]);
      const pane = (x: number) => [
        [
          [x + 1, 4, 0],
          [x - 1, 4, 0],
          [x - 1, 4, 2],
          [x + 1, 4, 2],
        ],
      ];
      level.box('Floor', [-300, -300, -1], [300, 300, 0], level.material([0.5, 0.5, 0.5, 1]));
      level.light('point', [-5, -2, 1], lamp, 5).setName('Lamp');
      level.faces('Seen from behind', pane(2), glowing(green).setDoubleSided(true));
      level.faces('Unseen from behind', pane(5), glowing(green));
      level.box('Fence-colonly', [4, -3, 0], [6, -1, 1], glowing(green));
    });
  await save([1, 0, 0]);
  const view = { eye: [0, -12, 8], target: [0, 0, 0] };
  const { page } = await lookFrom(openPage, await game.serve(), view, { quality: 'low', distance: '1' });
  const points = [
    [-5, -2, 0],
    [2, 4, 1],
    [5, 4, 1],
    [5, -2, 1],
  ];
  async function hues() {
    const picture = await takeScreenshot(page);
    return points.map((point) => hueOf(picture.at(...placeOf(point, view))));
  }
  expect(await hues()).toEqual(['red', 'green', 'dark', 'dark']);
  await save([0, 0, 1]);
  await eventually(hues).toEqual(['blue', 'green', 'dark', 'dark']);
  expect(errorsOf(page)).toEqual([]);
});
