import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeLevel } from '../levels/support.ts';
import { errorsOf, takeScreenshot, useBrowser } from '../support/browser.ts';
import { gameWith } from '../support/worlds.ts';
import { lookFrom, placeOf } from './viewing.ts';

const openPage = useBrowser();

test('a sea mirrors a wall, shows a shallow bed and hides a deep one, and is a fog from below', async () => {
  const game = await gameWith('quay: { type: level, file: quay.glb, sea: 0, time: noon }');
  await writeLevel(join(game.folder, 'quay.glb'), (level) => {
    const [red, yellow] = [0, 1].map((green) => level.material([1, green, 0, 1]));
    level.box('Wall', [-30, 60, -20], [0, 62, 20], red);
    level.box('Shelf', [-6, 4, -2], [-1, 12, -0.4], yellow);
    level.box('Deep', [1, 4, -16], [90, 90, -15], yellow);
  });
  const server = await game.serve();
  async function colorsFrom(view, points: number[][]) {
    const { page, warnings } = await lookFrom(openPage, server, view, { quality: 'low', distance: '1' });
    const picture = await takeScreenshot(page);
    expect([...errorsOf(page), ...warnings]).toEqual([]);
    await page.close();
    return points.map((point) => picture.at(...placeOf(point, view)));
  }

  const [mirrored, open, shallow, deep] = await colorsFrom({ eye: [0, 0, 3], target: [0, 20, -2] }, [
    [-12, 60, -4],
    [12, 60, -4],
    [-3, 7, -0.4],
    [20, 45, -15],
  ]);
  expect(mirrored[2], "the wall's image takes the sky's place").toBeLessThan(open[2] - 40);
  expect(mirrored[0], "the wall's image is red").toBeGreaterThan(mirrored[1]);
  expect(shallow[1], 'the shelf is yellow').toBeGreaterThan(shallow[2] + 60);
  expect(deep[2], 'deep water is blue').toBeGreaterThan(deep[0] + 40);

  const [near, wall, beside, ...overhead] = await colorsFrom({ eye: [0, 0, -1.5], target: [0, 20, 2] }, [
    [-2, 4, -1.2],
    [-3, 60, -6],
    [3, 60, -6],
    // The sky shows in patches that drift, so a row of points is read.
    ...Array.from({ length: 21 }, (_, step) => [step / 20, 2.2, 0]),
  ]);
  expect(near[1], 'the shelf shows through the fog').toBeGreaterThan(near[2] + 20);
  expect(wall, 'the wall is lost in it').toEqual(beside.map((value) => expect.closeTo(value, -1)));
  expect(beside[2]).toBeGreaterThan(beside[0] + 60);
  const overheadBlue = Math.max(...overhead.map(([, , blue]) => blue));
  expect(overheadBlue, 'the sky shows through the surface').toBeGreaterThan(beside[2] + 40);
});
