import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { readFace } from '../../apps/server/src/face/face.ts';
import { dressPage } from '../../apps/server/src/face/page.ts';
import { flatGame, LOGO } from './support.ts';

const tagsOf = (html: string) =>
  Object.fromEntries(
    Array.from(html.matchAll(/<meta property="og:([\w:]+)" content="([^"]*)"/g), ([, ...pair]) => pair),
  );

test('a link preview has the title and the logo, escaped, and the welcome only with the invite', async () => {
  const settings = `title: 'Flags $& "</title><script>"'\nwelcome: The hall's key is under the mat.\nlogo: art/logo.svg\ninvite: s3cret-code`;
  const server = await (await flatGame(settings, { 'art/logo.svg': LOGO })).serve();
  const read = async (url: string, headers = {}) => (await fetch(url, { headers })).text();
  const [stranger, guest] = [await read(`${server.url}/?invite=wrong`), await read(server.link)];

  expect(tagsOf(stranger).title).toBe('Flags $&#38; &#34;&#60;/title&#62;&#60;script&#62;&#34;');
  expect(stranger).not.toMatch(/<script>|under the mat|Portalspace|Lobby|portal-/);
  expect(tagsOf(guest).description).toBe('The hall&#39;s key is under the mat.');
  expect(guest).not.toContain('s3cret-code');

  const preview = Buffer.from(await (await fetch(tagsOf(stranger).image)).arrayBuffer());
  expect(await sharp(preview).metadata()).toMatchObject({ format: 'jpeg', width: 1200, height: 630 });
  expect(tagsOf(await read(server.url, { 'x-forwarded-proto': 'https' })).image).toMatch(/^face\/preview-/);
});

test("with --url, the preview's picture lies under the proxy's path", async () => {
  const { folder } = await flatGame('', { 'logo.svg': LOGO });
  const face = await readFace({ logo: join(folder, 'logo.svg') } as never);
  const { image } = tagsOf(dressPage('<head></head>', face!, 'https://example.org/flags/'));
  expect(image).toMatch(/^https:\/\/example\.org\/flags\/face\/preview-\w+\.jpg$/);
});

test('files and colours that cannot be used are named, with the fix', async () => {
  const noise = { type: 'gaussian', mean: 128, sigma: 30 } as const;
  const png = await sharp({ create: { width: 64, height: 64, channels: 3, background: '#000', noise } })
    .png()
    .toBuffer();
  const cutFont = Buffer.concat([Buffer.from('wOF2\0\x01\0\0'), Buffer.from([0, 0, 9, 0]), Buffer.alloc(40)]);
  const { folder } = await flatGame('', { 'cut.png': png.subarray(0, 2000), 'cut.woff2': cutFont });
  const refusalOf = (settings) => readFace(settings).catch(({ message }) => message);
  expect(await refusalOf({ logo: join(folder, 'gone.png') })).toMatch(
    /^The logo .*gone\.png does not exist\. Check "logo"/,
  );
  expect(await refusalOf({ backdrop: join(folder, 'cut.png') })).toMatch(
    /^The backdrop .*cut\.png is damaged.*Export it/,
  );
  expect(await refusalOf({ logo: folder })).toMatch(/is not a file/);
  expect(await refusalOf({ font: join(folder, 'cut.woff2') })).toMatch(/^The font .*cut\.woff2 is damaged/);
  expect(await refusalOf({ colors: { text: '#111111', background: '#000000' } })).toMatch(
    /text #111111 cannot be read/,
  );
  expect(await refusalOf({ colors: { text: '#111111' } })).toMatchObject({ background: '#f4f6fb' });
});
