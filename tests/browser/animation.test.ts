import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { acrobat } from '../animation/mannequin.ts';
import { errorsOf, takeScreenshot, useBrowser } from '../support/browser.ts';
import { gameWith } from '../support/worlds.ts';
import { eventually } from './playing.ts';
import { lookFrom, placeOf } from './viewing.ts';

const openPage = useBrowser();

const TREE = `
parameters: { raised: false }
start: rest
states: { rest: { clip: rest } }
layers:
  - mask: [rightShoulder]
    start: none
    states: { none: {}, down: { clip: idle } }
    transitions: [{ to: down, when: { raised: false } }, { to: none, when: { raised: true } }]
`;
const PLUGIN = `export default { name: 'art', apiVersion: 1, async setup(ctx) {
  await ctx.animations.load('puppet', 'puppet.yaml');
  const figure = ctx.entities.spawn({ model: 'plugin:art/acrobat.glb', at: { x: 0, y: 0 }, heading: 180, animationTree: 'puppet' });
  ctx.http.add('GET /raise', { public: true, run: () => figure.setParameters({ raised: true }) });
} }`;

test("a tree from a file poses a figure's arm by a parameter, and again when the file is saved", async () => {
  const game = await gameWith('lobby: { type: flat }');
  const folder = join(game.folder, 'plugins/art');
  await mkdir(folder, { recursive: true });
  const files = { 'index.ts': PLUGIN, 'puppet.yaml': TREE, 'acrobat.glb': await acrobat() };
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  const server = await game.serve();
  const view = { eye: [0, -2, 1.2], target: [0, 0, 1.2], cell: undefined };
  const { page } = await lookFrom(openPage, server, view, { shading: 'flat', distance: '1', quality: 'low' });
  /** Whether its right arm and its left are held out. */
  async function arms() {
    const shot = await takeScreenshot(page);
    return [-0.55, 0.55].map((x) => shot.at(...placeOf([x, 0, 1.42], view))).map(([red, , blue]) => red > blue + 50);
  }
  await eventually(arms).toEqual([false, true]);
  await fetch(new URL('plugins/art/raise', server.link));
  await eventually(arms).toEqual([true, true]);
  await writeFile(
    join(folder, 'puppet.yaml'),
    TREE.replace('none: {}', 'none: { clip: idle }').replace('right', 'left'),
  );
  await eventually(arms).toEqual([true, false]);
  expect(errorsOf(page)).toEqual([]);
});
