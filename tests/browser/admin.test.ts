import { expect, test } from 'vitest';
import { api, join, joinAsAdmin, serve } from '../accounts/support.ts';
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
