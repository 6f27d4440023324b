// Plays a little on this version, and keeps the data folder. See README.md.
import { copyFile, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { openSession } from '@portalspace/client';
import { ACCOUNT_PATH, TOKEN_HEADER } from '@portalspace/protocol';
import { STORE_FILE } from '@portalspace/store';
import { runCli } from '../support/cli.ts';
import { FIXTURE } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const { version } = JSON.parse(await readFile(pathOf('../../package.json'), 'utf8'));
const kept = pathOf(`saved/${version}`);
await mkdir(kept);

const data = await mkdtemp(join(tmpdir(), 'portalspace-'));
await runCli(['edits', 'import', pathOf('edits.yaml'), '--data', data, '--dats', FIXTURE]);
await runCli(['edits', 'export', join(kept, 'edits.yaml'), '--data', data, '--dats', FIXTURE]);
const args = ['--spawn', '0x01D90100 [10 -10 0]'];
const server = await startServer({ data, dats: FIXTURE, plugins: pathOf('plugins'), args });
try {
  const [admin, banned] = [
    await openSession(server.link, { name: 'Zoë' }),
    await openSession(server.link, { name: 'Outlaw' }),
  ];
  const post = (path: string, body: object) =>
    fetch(`${server.url}/${ACCOUNT_PATH}/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', [TOKEN_HEADER]: admin.token },
      body: JSON.stringify(body),
    });
  const password = 'a long walk home';
  await post('admin-link', { secret: server.adminLink!.split('#admin=')[1] });
  await post('password', { password });
  admin.say('/ban Outlaw for the record');
  admin.say('/keep 石 by the door');
  // Long enough to tell this world's clock from a new one's.
  await delay(20_000);
  const { id, position } = admin.me!;
  const tokens = { admin: admin.token, banned: banned.token };
  const answers = { invite: server.invite, password, tokens, id, position, worldSeconds: admin.worldSeconds };
  await writeFile(join(kept, 'answers.json'), `${JSON.stringify(answers, undefined, 2)}\n`);
  await admin.close();
} finally {
  await server.stop();
}
await copyFile(join(data, STORE_FILE), join(kept, STORE_FILE));
await rm(data, { recursive: true });
