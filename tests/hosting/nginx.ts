import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from '../support/fixture.ts';
import { codeBlock, eventually } from './support.ts';

const FOLDERS = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
const find = (program: string) => FOLDERS.map((folder) => join(folder, program)).find((path) => existsSync(path));

export const HAS_NGINX = Boolean(find('nginx') && find('openssl'));

export async function findFreePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Runs the manual's configuration until the test ends. Only its ports and the certificate's folder are changed. */
export async function startNginx(port: number, upstream: string) {
  const folder = await scratchFolder();
  const certificate = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=world.test';
  await promisify(execFile)('openssl', `${certificate} -keyout privkey.pem -out fullchain.pem`.split(' '), {
    cwd: folder,
  });
  let site = codeBlock('nginx');
  for (const [documented, ours] of [
    ['listen 443', `listen 127.0.0.1:${port}`],
    ['http://127.0.0.1:8080', upstream],
    ['/etc/letsencrypt/live/example.org', folder],
  ]) {
    expect(site).toContain(documented);
    site = site.replaceAll(documented, ours);
  }
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  const main = `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}`;
  await writeFile(join(folder, 'nginx.conf'), `${main} http { access_log off; ${scratch.join(' ')} ${site} }`);

  const nginx = spawn(find('nginx')!, ['-p', folder, '-c', 'nginx.conf'], { stdio: ['ignore', 'ignore', 'inherit'] });
  const exited = once(nginx, 'close');
  onTestFinished(async () => {
    nginx.kill();
    await exited;
  });
  // It writes this file once it holds the port.
  await eventually(() => expect(existsSync(join(folder, 'nginx.pid'))).toBe(true));
}
