import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { runCli } from '../support/cli.ts';
import { FIXTURE } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';

const inRoot = (path: string) => new URL(`../../${path}`, import.meta.url);
const read = (path: string) => readFileSync(inRoot(path), 'utf8');

const stages = read('Dockerfile')
  .replaceAll('\\\n', ' ')
  .split(/^FROM /m)
  .slice(1);
/** The arguments of one instruction of the final stage. */
const instruction = (name: string) => new RegExp(`^${name} (.+)`, 'm').exec(stages.at(-1)!)![1];
const imageEnvironment: Record<string, string> = Object.fromEntries(
  instruction('ENV')
    .split(/\s+/)
    .map((pair) => pair.split(/=(.*)/, 2)),
);

/** What the server is started with when the operator sets nothing: `${NAME:-word}` is then the word, and `${NAME:+word}` empty. */
const composeFile = parse(
  read('docker-compose.yml').replace(/\$\{\w+:([-+])([^}]*)\}/g, (_, operator, word) => (operator === '-' ? word : '')),
  { merge: true },
);
const containerEnvironment = {
  ...imageEnvironment,
  ...Object.fromEntries(
    Object.entries<string>(composeFile.services.portalspace.environment).map(([name, value]) => [
      name,
      `${value ?? ''}`,
    ]),
  ),
};

describe('the image', () => {
  test('is given the manifest of every package in the lockfile, and nothing of the operator’s', () => {
    const rules = read('.dockerignore')
      .split('\n')
      .filter((line) => line && !line.startsWith('#'));
    const allowed = rules.filter((rule) => rule.startsWith('!')).map((rule) => rule.slice(1));
    const isSent = (path: string) => allowed.some((prefix) => `${path}/`.startsWith(`${prefix}/`));
    expect(rules[0]).toBe('*');
    expect(allowed.filter((path) => !existsSync(inRoot(path)))).toEqual([]);
    const manifests = Object.keys(parse(read('pnpm-lock.yaml')).importers).map((folder) =>
      `${folder}/package.json`.replace(/^\.\//, ''),
    );
    expect(manifests.filter((path) => !isSent(path))).toEqual([]);
    expect(['.env', 'data', 'dats', 'plugins'].filter(isSent)).toEqual([]);
  });
});

describe('the compose file', () => {
  test('reads every variable that .env.example offers', () => {
    const offered = [...read('.env.example').matchAll(/^#(\w+)=/gm)].map(([, name]) => name);
    const unread = offered.filter((name) => !read('docker-compose.yml').includes(`\${${name}:`));
    expect(unread).toEqual(['COMPOSE_PROFILES']); // Compose's own
  });

  test('has a cluster in which only the proxy publishes a port, and no password is written down', () => {
    const services = Object.entries<any>(composeFile.services).filter(([, { profiles }]) =>
      profiles.includes('cluster'),
    );
    expect(services.map(([name]) => name)).toEqual(['node1', 'node2', 'postgres', 'nats', 'proxy']);
    expect(services.filter(([, { ports }]) => ports).map(([name]) => name)).toEqual(['proxy']);
    const { PORTALSPACE_DATABASE, PORTALSPACE_NATS, ...rest } = composeFile.services.node2.environment;
    expect([PORTALSPACE_DATABASE, PORTALSPACE_NATS].map((url) => new URL(url).password)).toEqual(['', '']);
    expect(Object.keys(composeFile.services.portalspace.environment)).toEqual(
      expect.arrayContaining(Object.keys(rest)),
    );
  });

  test('and the image together set every flag of serve', async () => {
    const { stdout } = await runCli(['serve', '--help']);
    const variables = [...stdout.matchAll(/^ {2}--(?!trust |inspect )([a-z-]+)/gm)].map(
      ([, flag]) => `PORTALSPACE_${flag.toUpperCase().replaceAll('-', '_')}`,
    );
    const given = Object.keys(containerEnvironment).filter((name) => name.startsWith('PORTALSPACE_'));
    expect(given.toSorted()).toEqual(variables.toSorted());
  });
});

test('the server accepts the container’s settings, and its health check passes only while it runs', async () => {
  const env = {
    ...containerEnvironment,
    PORTALSPACE_HOST: '127.0.0.1',
    PORTALSPACE_DATA: '',
    PORTALSPACE_PLUGINS: '',
  };
  const server = await startServer({ dats: FIXTURE, env });
  onTestFinished(() => server.stop().then(() => {}));
  const [, ...args] = JSON.parse(instruction('HEALTHCHECK').replace(/^.*?CMD /, ''));
  const check = () =>
    promisify(execFile)(process.execPath, args, {
      env: { ...process.env, PORTALSPACE_PORT: new URL(server.url).port },
    });
  await expect(check()).resolves.toMatchObject({ stderr: '' });
  expect(await server.stop()).toBe(0);
  await expect(check()).rejects.toMatchObject({ code: 1 });
});
