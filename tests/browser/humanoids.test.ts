import { expect, test } from 'vitest';
import { flatGame } from '../face/support.ts';
import { about, Figure } from '../models/figures.ts';
import { errorsOf, takeScreenshot, useBrowser } from '../support/browser.ts';
import { eventually } from './playing.ts';
import { lookFrom, placeOf } from './viewing.ts';

const openPage = useBrowser();

const PLUGIN = `
import { definePlugin } from 'portalspace';
export default definePlugin({ name: 'art', apiVersion: 1, setup({ entities }) {
  const ada = { model: 'plugin:art/ada.vrm', heading: 180 };
  entities.spawn({ ...ada, at: { x: -1, y: 0 } });
  entities.spawn({ ...ada, at: { x: 1, y: 0 }, clips: ['plugin:art/salute.vrma'], animation: 'salute', expressions: { happy: 1 } });
} });`;

test('a VRM stands at ease by itself, and shows a borrowed clip and an expression', { timeout: 120_000 }, async () => {
  // A red card is in her left hand, and happiness turns it blue.
  const ada = new Figure({ restOf: (bone) => (bone === 'leftHand' ? [0, 0, 0, 1] : about([1, 2, 3], 70)) });
  const card = ada.quad(0.5, 0.5, ada.material([1, 0, 0, 1]).setDoubleSided(true));
  ada.node('card', ada.bones.leftHand).setMesh(card).setTranslation([0, -0.25, 0]);
  const happy = { materialColorBinds: [{ material: 0, type: 'color', targetValue: [0, 0, 1, 1] }] };
  const salute = new Figure({ hasMesh: false });
  salute.clip('', [[salute.bones.leftUpperArm, 'rotation', [about([0, 0, 1], 90), about([0, 0, 1], 90)]]]);
  const game = await flatGame('bare: true', {
    'plugins/art/index.ts': PLUGIN,
    'plugins/art/ada.vrm': await ada.vrm({ expressions: { preset: { happy } } }),
    'plugins/art/salute.vrma': await salute.vrm(),
  });
  const view = { eye: [0, -4, 1.3], target: [0, 0, 1.3] };
  const { page, warnings } = await lookFrom(openPage, await game.serve(), view);
  await eventually(async () => {
    const shot = await takeScreenshot(page);
    const colors = [
      [-0.68, 0, 0.97],
      [-0.15, 0, 1.5],
      [1.2, 0, 2.05],
    ].map((point) => shot.at(...placeOf(point, view)));
    return colors.map(([red, green, blue]) => (green > 30 ? 'nothing' : red > blue ? 'red' : 'blue'));
  }).toEqual(['red', 'nothing', 'blue']);
  expect([...warnings, ...errorsOf(page)]).toEqual([]);
});
