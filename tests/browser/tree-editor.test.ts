import { SOURCES } from '@portalspace/catalog';
import { openSession } from '@portalspace/client';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { errorsOf, useBrowser, waitForState } from '../support/browser.ts';
import { gameWith } from '../support/worlds.ts';
import { eventually, PLAIN } from './playing.ts';

const openPage = useBrowser();

test('a builder makes a tree, tries it, saves it and gives it to a thing', { timeout: 240_000 }, async () => {
  const server = await (await gameWith('lobby: { type: flat }')).serve();
  const query = { ...PLAIN, distance: '1', name: 'Ada', eye: '20,10,9', target: '20,24,0' };
  const prepare = (page) => page.addInitScript('devicePixelRatio = 240 / innerWidth');
  const ada = await openPage(server.adminLink!, { query, width: 900, height: 600, prepare });
  const watcher = await openSession(server.link, { sources: SOURCES });
  onTestFinished(() => watcher.close());
  const treeSeen = () => [...watcher.entities.values()].find(({ tree }) => tree)?.tree;
  const press = (name: string) => ada.getByRole('button', { name, exact: true }).click();
  const lit = () => ada.$$eval('[aria-current="true"]', (states) => states.map(({ ariaLabel }) => ariaLabel));
  async function enter(label: string, text: string) {
    await ada.getByLabel(label, { exact: true }).fill(text);
    await ada.keyboard.press('Enter');
  }

  await waitForState(ada, 'ready');
  await ada.getByRole('button', { name: 'Build' }).click();
  await ada.getByRole('searchbox').fill('villager');
  await ada.locator('.tile[title$="bundled:villager"]').click();
  await ada.mouse.click(600, 300);
  await ada.getByRole('tab', { name: 'Animate' }).click();
  await press('New tree');
  await press('Parameters');
  await press('Add a parameter');
  await ada.getByLabel('Kind').selectOption('switch');
  await press('States');
  await press('Add a layer');
  await enter('Mask', 'rightShoulder');
  await press('Add a state');
  await enter('Clip', 'wav');
  await ada.getByRole('alert').filter({ hasText: 'no clip "wav". The nearest name is "wave"' }).waitFor();
  await enter('Clip', 'wave');
  await press('Add a way in');
  await enter('Model', 'bundled:skeleton');
  await press('Parameters');
  await enter('Name', 'glad');
  await eventually(lit).toEqual(['State idle', 'State none']);

  // Without its parameter the tree has a fault, and the figure goes on with the last good one.
  await press('Remove glad');
  await ada.getByRole('alert').filter({ hasText: 'names the parameter "glad"' }).waitFor();
  await ada.getByRole('switch', { name: 'glad' }).click();
  await ada.getByRole('slider', { name: 'speed' }).fill('6');
  await eventually(lit).toEqual(['State run', 'State state']);
  await press('Undo an unsaved change');

  await press('YAML');
  const tree = parse(await ada.getByRole('textbox', { name: 'YAML' }).inputValue());
  expect(tree.layers[0]).toMatchObject({
    mask: ['rightShoulder'],
    transitions: [{ to: 'state', when: { glad: true } }],
  });
  await ada.getByLabel('Name of the tree').fill('greeter');
  await press('Save');
  await ada.getByRole('button', { name: 'Saved', exact: true }).waitFor();
  await ada.getByRole('tab', { name: 'Select' }).click();
  await ada.getByLabel('Animation tree').selectOption('greeter');
  await eventually(treeSeen).toEqual(tree);
  expect(errorsOf(ada)).toEqual([]);
});
