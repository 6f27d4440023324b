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

/** The compose file, with its `${NAME:-default}` and `${NAME:+replacement}` filled in from a shell's variables. */
function composeWith(shell: Record<string, string>) {
  const filled = read('docker-compose.yml').replace(/\$\{(\w+):([-+])([^}]*)\}/g, (_, name, operator, word) =>
    operator === '-' ? shell[name] || word : shell[name] ? word : '',
  );
  const { services, volumes } = parse(filled);
  const settings = Object.entries(services.portalspace.environment).map(([name, value]) => [
    name,
    String((value as string) ?? ''),
  ]);
  return {
    ...services.portalspace,
    namedVolumes: Object.keys(volumes),
    environment: { ...imageEnvironment, ...Object.fromEntries(settings) },
  };
}

describe('the image', () => {
  test('is built in stages, and runs the bin as a user who owns the data folder', () => {
    expect(stages.length).toBeGreaterThan(1);
    expect(instruction('USER')).toBe('node');
    expect(instruction('VOLUME')).toBe(imageEnvironment.PORTALSPACE_DATA);
    expect(instruction('RUN')).toContain(`-o node -g node ${imageEnvironment.PORTALSPACE_DATA}`);
    const { bin, files } = JSON.parse(read('package.json'));
    expect([...JSON.parse(instruction('ENTRYPOINT')), ...JSON.parse(instruction('CMD'))]).toEqual([
      ...Object.keys(bin),
      'serve',
    ]);
    for (const shipped of files) expect(stages.at(-1)).toContain(`COPY --from=build /source/${shipped} ${shipped}`);
  });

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
  test('publishes the image’s port, restarts, and mounts the folders that the image uses', () => {
    const service = composeWith({});
    expect(service).toMatchObject({ build: '.', restart: 'unless-stopped' });
    expect(service.ports).toEqual([`0.0.0.0:${instruction('EXPOSE')}:${instruction('EXPOSE')}`]);
    const { PORTALSPACE_DATA, PORTALSPACE_PLUGINS, PORTALSPACE_DATS, PORTALSPACE_HOST } = service.environment;
    expect([PORTALSPACE_HOST, PORTALSPACE_DATS]).toEqual(['0.0.0.0', '']);
    expect(service.volumes).toEqual([
      `data:${PORTALSPACE_DATA}`,
      `./plugins:${PORTALSPACE_PLUGINS}:ro`,
      'no-dats:/dats:ro',
    ]);
    expect(service.namedVolumes).toEqual(['data', 'certificates', 'no-dats']);
    // Docker would make a missing one, owned by root.
    expect(existsSync(inRoot('plugins'))).toBe(true);
  });

  test('mounts an operator’s dats read-only, and follows a change of port', () => {
    const service = composeWith({ PORTALSPACE_DATS: '/games/my dats', PORTALSPACE_PORT: '9000' });
    expect(service.volumes).toContain(`/games/my dats:${service.environment.PORTALSPACE_DATS}:ro`);
    expect([service.ports, service.environment.PORTALSPACE_PORT]).toEqual([['0.0.0.0:9000:9000'], '9000']);
  });

  test('reads every variable that .env.example offers', () => {
    const offered = [...read('.env.example').matchAll(/^#(\w+)=/gm)].map(([, name]) => name);
    const unread = offered.filter((name) => !read('docker-compose.yml').includes(`\${${name}:`));
    expect(unread).toEqual(['COMPOSE_PROFILES']); // Compose's own
  });

  test('and the image together set every flag of serve', async () => {
    const { stdout } = await runCli(['serve', '--help']);
    const variables = [...stdout.matchAll(/^ {2}--([a-z-]+)/gm)].map(
      ([, flag]) => `PORTALSPACE_${flag.toUpperCase().replaceAll('-', '_')}`,
    );
    const given = Object.keys(composeWith({}).environment).filter((name) => name.startsWith('PORTALSPACE_'));
    expect(given.toSorted()).toEqual(variables.toSorted());
  });
});

test('the server accepts the container’s settings, and its health check passes only while it runs', async () => {
  const env = {
    ...composeWith({}).environment,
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
