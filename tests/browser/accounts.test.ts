import { expect, test } from 'vitest';
import { command, eventually, join, serve } from '../accounts/support.ts';
import { useBrowser, waitForState } from '../support/browser.ts';
import { scratchFolder } from '../support/fixture.ts';
import { ON_THE_GREEN, PLAIN, watchFromSpawn } from './playing.ts';

const openPage = useBrowser();
const PASSWORD = 'a long walk home';

test('a player becomes admin, outlasts a restart, signs in elsewhere, is reset, kicked and banned', async () => {
  const data = await scratchFolder();
  const first = await serve({ ...ON_THE_GREEN, data });
  const home = await openPage(first.adminLink!, { query: PLAIN });
  await home.getByLabel('What shall we call you?').fill('Ada');
  expect(home.url()).not.toContain('#');
  await home.keyboard.press('Enter');
  await home.getByText('Your role is now admin.').waitFor();
  await waitForState(home, 'ready');
  const { id } = await (await watchFromSpawn(first.link)).find('Ada');

  await first.stop('SIGKILL');
  await waitForState(home, 'reconnecting');
  const server = await serve({ ...ON_THE_GREEN, data, args: ['--port', new URL(first.url).port] });
  await waitForState(home, 'ready');
  expect((await (await watchFromSpawn(server.link)).find('Ada')).id).toBe(id);

  await home.keyboard.press('h');
  await home.getByRole('button', { name: 'Add a password' }).click();
  await home.getByLabel('New password').fill(PASSWORD);
  await home.keyboard.press('Enter');
  await home.getByText('You can now sign in from any browser.').waitFor();
  await home.close();

  const away = await openPage(server.url, { query: PLAIN });
  await away.getByRole('button', { name: 'Sign in' }).click();
  await away.getByLabel('Your name').fill('ADA');
  await away.getByLabel('Your password').fill('a guess');
  await away.keyboard.press('Enter');
  expect(await away.getByRole('alert').innerText()).toBe('That name and password do not go together.');
  await away.getByLabel('Your password').fill(PASSWORD);
  await away.keyboard.press('Enter');
  await waitForState(away, 'ready');

  const [link] = (await command(data, 'user', 'reset', 'Ada')).split('\n');
  await away.getByRole('heading', { name: 'You have been signed out' }).waitFor();
  await away.getByRole('button', { name: 'Sign in' }).click();
  await away.getByText('You have been signed out. Sign in to play on.').waitFor();
  await away.goto(`${away.url()}${new URL(link).hash}`);
  await away.getByText('choose "Add a password"').waitFor();
  await away.waitForSelector('html[data-state="ready"]');
  expect(away.url()).not.toContain('#');

  const bea = await join(server, { name: 'Bea' });
  await Promise.all([command(data, 'user', 'grant', 'Ada', 'player'), command(data, 'user', 'grant', 'Bea', 'admin')]);
  bea.bot.say('/kick Ada <i>time for bed</i>');
  await away.getByText('A moderator removed you: <i>time for bed</i>').waitFor();
  await eventually(() => bea.heard).toContain('Ada was kicked.');
  await bea.ask('/ban Ada', 'Ada is banned.');
  await away.getByRole('button', { name: 'Come back' }).click();
  await away.getByText('You are banned from this server.').waitFor();
  await away.evaluate(() => sessionStorage.clear());
  await away.goto(server.link);
  await away.getByLabel('What shall we call you?').fill('Not Ada');
  await away.keyboard.press('Enter');
  await away.getByText('Newcomers from your browser are banned').waitFor();
}, 360_000);
