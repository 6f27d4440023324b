import { openSession } from '@portalspace/client';
import { expect, onTestFinished, test } from 'vitest';
import { api, join, joinAsAdmin, serve, verdictOn } from '../accounts/support.ts';
import { useBrowser } from '../support/browser.ts';

const openPage = useBrowser();
const PASSWORD = 'a long walk home';
const [NAME, REASON] = ['<img src=x>', '<u>spam</u>'];

test('the admin page charts the server, bans a player, and shows markup as text', async () => {
  const server = await serve({});
  const ada = await joinAsAdmin(server, 'Ada');
  await api(server, 'account/password', { password: PASSWORD }, ada.token);
  const spammer = await join(server, { name: NAME });

  const page = await openPage(`${server.url}/admin/`);
  await page.getByLabel('Your name').fill('ada');
  await page.getByLabel('Password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.locator('figure', { hasText: 'Players' }).getByText('2', { exact: true }).waitFor();
  await page.getByRole('region', { name: 'Plugins' }).getByText('moderation').waitFor();

  await page.getByRole('button', { name: 'Ban' }).click();
  await page.getByRole('heading', { name: `Ban ${NAME}?` }).waitFor();
  await page.getByLabel('Reason').fill(REASON);
  await page.keyboard.press('Enter');
  expect(await spammer.ended).toMatchObject({ code: 'banned', message: expect.stringContaining(REASON) });
  await page.getByRole('region', { name: 'Audit log' }).getByText(REASON).waitFor();
  expect(await page.locator('img, u').count()).toBe(0);

  await server.stop('SIGKILL');
  await page.getByText('The server is not answering').waitFor();
});

test('the admin page opens as the player named, finds the absent, shows terms in local time, and signs out', async () => {
  const server = await serve({});
  const ada = await joinAsAdmin(server, 'Ada');
  const link = await ada.ask('/invite for the forum', '?invite=');
  await (await join(server, { name: 'Long Gone', invite: link })).bot.close();
  const spectator = await openSession(link, { predict: false });
  onTestFinished(() => spectator.close());

  const page = await openPage(`${server.url}/admin?name=Ada`, {
    prepare: (blank) =>
      blank.addInitScript((token) => {
        if (localStorage.length > 0) return;
        localStorage.setItem('portalspace:/:token:ada', token);
        localStorage.setItem('portalspace:/:name', 'Ada 2');
      }, ada.token),
  });
  await page.getByRole('region', { name: 'Spectators' }).getByText('(for the forum)').waitFor();
  await page.getByLabel('Find by name').fill('gone');
  const row = page.getByRole('region', { name: 'Players' }).getByRole('listitem').filter({ hasText: 'Long Gone' });
  await row.getByRole('button', { name: 'Ban' }).click();
  await page.getByLabel('Reason').fill('spam');
  await page.getByLabel('Also revoke their invite').check();
  await page.getByRole('dialog').getByRole('button', { name: 'Ban' }).click();
  await row.getByText(/until .*\d:\d\d.*: spam/).waitFor();
  await page.getByRole('region', { name: 'Spectators' }).waitFor({ state: 'detached' });
  expect(await page.innerText('body')).not.toContain('UTC');

  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByLabel('New password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.getByText('You have signed out.').waitFor();
  expect(await verdictOn(server, { token: ada.token })).toBe('bad_token');
  await page.reload();
  await page.getByRole('heading', { name: 'For moderators and admins' }).waitFor();
});
