import { exec, execFile } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { brokenLinks } from '../docs/links.ts';
import { compressedArm } from '../models/glbs.ts';
import { expected, FIXTURE } from '../support/fixture.ts';
import { largestDifference, readImage } from '../support/pixels.ts';
import { startServer } from '../support/server.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');

/** What someone who installed the package might write. The marked lines fail only if the types are not `any`. */
const CONSUMER = {
  'package.json': '{ "private": true, "type": "module" }',
  'plugins/greeter.ts': `
    import { definePlugin } from 'portalspace';
    export default definePlugin({
      name: 'greeter',
      apiVersion: 1,
      setup(ctx) {
        ctx.events.on('playerJoined', (player) => player.tell('Welcome, ' + player.name));
        // @ts-expect-error
        ctx.entities.count satisfies string;
      },
    });`,
  'bot.ts': `
    import { connect } from 'portalspace/client';
    export async function visit(url: string): Promise<string> {
      const bot = await connect(url, { name: 'Ada' });
      // @ts-expect-error
      bot.me.position.x satisfies string;
      const greeting = await new Promise<string>((resolve) => bot.on('chat', ({ text }) => text.startsWith('Welcome,') && resolve(text)));
      await bot.close();
      return greeting;
    }`,
  'trial.ts': `
    import { createTestWorld } from 'portalspace/testing';
    import { rulePlugins } from 'portalspace/plugins';
    import greeter from './plugins/greeter.js';
    export async function trial(dats: string): Promise<string[]> {
      const world = await createTestWorld({ plugins: [...rulePlugins, greeter], dats });
      const ada = await world.join('Ada');
      const outcomes: string[] = [];
      const guide = world.entities.spawn({ model: 'plugin:greeter/absent.glb', at: ada.position });
      void guide.walkTo({ x: ada.position.x + 3, y: ada.position.y }).then((outcome) => outcomes.push(outcome));
      await world.until(() => outcomes.length > 0);
      // @ts-expect-error
      ada.position.x satisfies string;
      await world.close();
      return [...ada.messages, ...outcomes, ...world.logs.map(({ message }) => message)];
    }`,
};

const folder = await mkdtemp(join(tmpdir(), 'portalspace-'));
let packed: string[];

/** Through a shell, which finds npm on Windows too, and without what an outer `npm test` says about its own folder. */
async function shell(command: string, cwd = folder) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(local_)?prefix$/i.test(name)),
  );
  return (await promisify(exec)(command, { cwd, env })).stdout;
}

/** Compiles one of the consumer's files, and returns what a call of its export resolves to in a process of its own. */
async function call(name: string, expression: string) {
  const outfile = join(folder, `${name}.mjs`);
  await build({
    entryPoints: [join(folder, `${name}.ts`)],
    outfile,
    bundle: true,
    packages: 'external',
    format: 'esm',
  });
  const script = `console.log(JSON.stringify(await (await import('./${name}.mjs')).${expression}))`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], {
    cwd: folder,
  });
  return JSON.parse(stdout);
}

beforeAll(async () => {
  await mkdir(join(folder, 'plugins'));
  for (const [path, text] of Object.entries(CONSUMER)) await writeFile(join(folder, path), text);
  const [{ filename, files }] = JSON.parse(await shell(`npm pack --json --pack-destination "${folder}"`, ROOT));
  packed = files.map(({ path }: { path: string }) => path);
  await shell(`npm install ./${filename} --prefer-offline --ignore-scripts --no-audit --no-fund`);
}, 300_000);
afterAll(() => rm(folder, { recursive: true, force: true }));

test('the tarball holds no dats, and no sources but the examples', () => {
  expect(packed.filter((path) => /\.dat$|^(?!examples\/).*(?<!\.d)\.ts$/.test(path))).toEqual([]);
});

test('every link in the installed manual works', () => {
  const pages = packed.filter((path) => path.endsWith('.md') && !path.startsWith('dist/'));
  expect(pages).toEqual(expect.arrayContaining(['README.md', 'docs/api.md', 'protocol/README.md']));
  expect(brokenLinks(pages.map((path) => join(folder, 'node_modules/portalspace', path)))).toEqual([]);
});

test('the bin is installed under its name', async () => {
  expect(await shell('npm exec --no -- portalspace --help')).toContain('serve');
});

test('the installed server serves the page, loads a plugin, and lets a bot in', async () => {
  const bin = join(folder, 'node_modules/portalspace/bin/portalspace.mjs');
  const server = await startServer({ bin, plugins: join(folder, 'plugins') });
  onTestFinished(() => server.stop().then(() => {}));
  const page = await (await fetch(server.link)).text();
  expect(page).toContain('data-state="loading"');
  const paths = [...page.matchAll(/(?:src|href)="(\.\/[^"]+)"/g)].map(([, path]) => path);
  expect(paths).toContainEqual(expect.stringMatching(/\.js$/));
  for (const path of paths) {
    expect((await fetch(new URL(path, server.link))).status, path).toBe(200);
  }
  expect(await call('bot', `visit('${server.url}')`)).toBe('Welcome, Ada');
  // It would fail without its stories.
  expect(server.logs()).toContain('Plugin island is enabled');
  expect(server.logs()).not.toContain('did not compile');
});

test('a plugin runs under portalspace/testing, with the path-finding worker and the .glb compiler', async () => {
  expect(await call('trial', `trial(${JSON.stringify(FIXTURE)})`)).toEqual(
    expect.arrayContaining(['Welcome, Ada', 'arrived', expect.stringContaining('absent.glb cannot be used')]),
  );
});

test('the installed package draws a picture', async () => {
  const [{ eye, target, samples }] = expected('views').views;
  const view = `--eye ${eye.join()} --target ${target.join()} --shading flat --size 1x1`;
  await shell(`npm exec --no -- portalspace render --dats "${FIXTURE}" ${view} --out view.png`);
  const { rgba } = await readImage(join(folder, 'view.png'));
  expect(largestDifference(rgba.subarray(0, 3), samples[1].rgb)).toBeLessThanOrEqual(24);
});

test('the installed package has the decoders of Draco, meshopt and KTX2', async () => {
  const ktx2 = await readFile(new URL('../models/quartered-etc1s.ktx2', import.meta.url));
  for (const extension of [KHRDracoMeshCompression, EXTMeshoptCompression]) {
    await writeFile(join(folder, 'arm.glb'), await compressedArm(extension, ktx2));
    expect(await shell('npm exec --no -- portalspace model inspect arm.glb')).toMatch(/Triangles +32\nTextures +1\n/);
  }
});

test('a new plugin typechecks, and its test runs as generated', async () => {
  await shell('npm exec --no -- portalspace plugin new hello --plugins fresh');
  await promisify(execFile)(process.execPath, [TSC, '-p', join(folder, 'fresh/hello')]);
  expect(await shell('npm test --prefix fresh/hello')).toMatch(/pass 1\n.*fail 0/);
  await rm(join(folder, 'fresh'), { recursive: true });
});

test('the game in docs/your-game.md passes its tests, and is served from its cart', async () => {
  const page = await readFile(join(folder, 'node_modules/portalspace/docs/your-game.md'), 'utf8');
  const texts = Array.from(page.matchAll(/^```(?!sh)\w+\n(.*?)^```$/gms), ([, code]) => code);
  const game = join(folder, 'game');
  onTestFinished(() => rm(game, { recursive: true }));
  await shell('npm exec --no -- portalspace new game');
  for (const path of ['plugins/toys.ts', 'portalspace.yaml', 'plugins/gate.ts', 'plugins/gate.test.ts'])
    await writeFile(join(game, path), texts.shift()!);
  expect(await shell('npm test', game)).toMatch(/pass 2\n.*fail 0/);
  await shell('npm run cli -- pack --out crown-race.cart', game);
  const bin = join(folder, 'node_modules/portalspace/bin/portalspace.mjs');
  const server = await startServer({ bin, args: [join(game, 'crown-race.cart'), '--trust'] });
  await server.stop();
  expect([server.printed(), server.logs()]).toEqual([
    expect.stringContaining('Crown Race is open'),
    expect.stringContaining('toys is enabled'),
  ]);
});

test('a bot bundles for a browser', async () => {
  const bundled = await build({
    entryPoints: [join(folder, 'bot.ts')],
    bundle: true,
    platform: 'browser',
    format: 'esm',
    write: false,
  });
  expect([bundled.errors, bundled.warnings]).toEqual([[], []]);
});

test.each([
  [
    'nodenext, with Node’s types alone',
    { module: 'nodenext', lib: ['es2022'], types: ['node'], typeRoots: [join(ROOT, 'node_modules/@types')] },
  ],
  [
    'bundler, with the DOM’s alone',
    { module: 'esnext', moduleResolution: 'bundler', lib: ['es2022', 'dom'], types: [] },
  ],
])('the consumer typechecks under %s', async (_, options) => {
  const compilerOptions = { ...options, strict: true, noEmit: true, skipLibCheck: false };
  await writeFile(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [TSC], { cwd: folder }).catch(
    (failure) => failure,
  );
  expect(stdout + stderr).toBe('');
});
