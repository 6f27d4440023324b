import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createDatSource } from '@portalspace/dats';
import { openWorld } from '@portalspace/dats/node';
import type { Entity, PluginContext } from 'portalspace';
import { expect, onTestFinished, test } from 'vitest';
import { FIXTURE } from '../support/fixture.ts';
import { createRuntime, source, startFolder } from './folder-host.ts';
import { GREEN, model, plugin } from './support.ts';

test('subscribers from before and after loading each see the 36 objects and 4 buildings exactly once', async () => {
  const world = await openWorld(FIXTURE);
  onTestFinished(() => world.dats.close());
  const { runtime } = createRuntime({ source: createDatSource(world.records, world.region), spawn: GREEN });
  const [early, late]: Entity[][] = [[], []];
  const watcher = (name: string, seen: Entity[]) =>
    plugin(name, (ctx) => ctx.events.on('entitySpawned', (entity) => seen.push(entity)));
  await runtime.plugins.enable(watcher('early', early));
  expect(early).toEqual([]);
  await runtime.start();
  await runtime.plugins.enable(watcher('late', late));
  for (let i = 0; i < 30; i++) runtime.tick();
  for (const seen of [early, late]) {
    const countOf = (wanted: string) => seen.filter(({ kind }) => kind === wanted).length;
    expect([countOf('object'), countOf('building'), new Set(seen.map(({ id }) => id)).size]).toEqual([36, 4, 40]);
  }
});

test('a ray by a player meets others where that player saw them', async () => {
  const { runtime, seat } = createRuntime();
  let ctx!: PluginContext;
  await runtime.start();
  await runtime.plugins.enable(plugin('probe', (given) => (ctx = given)));
  const connection = await seat('Ada');
  const hare = ctx.entities.spawn({ model, at: '0,10' });
  for (let i = 0; i < 5; i++) runtime.tick();
  void hare.moveTo('10,10', { seconds: 1 / 3 });
  for (let i = 0; i < 9; i++) runtime.tick();
  connection.receive({
    type: 'input',
    sequence: 1,
    forward: 0,
    strafe: 0,
    heading: 0,
    buttons: 0,
    seenTick: 5,
    delay: 0,
  });
  runtime.tick();
  const [ada] = ctx.players.all();
  const [from, to] = [
    { ...ctx.world.eyeOf(ada), y: 1 },
    { x: 0, y: 20, z: 1 },
  ];
  expect(ctx.world.castRay(from, to, { by: ada })?.entity).toBe(hare);
  expect(ctx.world.castRay(from, to)).toBeUndefined();
});

test('files, folders and npm packages load however they were saved, and tests and helpers do not', async () => {
  const { save, running, errors } = await startFolder();
  const says = (name: string) => source(name, "ctx.log.info('é');");
  const said = await save({
    'bom.ts': `\ufeff${says('bom').replaceAll('\n', '\r\n')}`,
    'WIDE.TS': Buffer.from(`\ufeff${says('wide')}`, 'utf16le'),
    'old.js':
      "module.exports = { name: 'old', apiVersion: 1, setup: (ctx) => ctx.log.info(require('node:path').basename('a/é')) };",
    'folder/index.ts': source('folder', "ctx.log.info(ctx.files.text('word.txt').replace('\\n', ''));"),
    'folder/word.txt': Buffer.from('\ufeffé\r\n', 'utf16le'),
    'package.json': JSON.stringify({ dependencies: { '@fan/fireworks': '1', 'a-library': '1', absent: '1' } }),
    'node_modules/@fan/fireworks/package.json': JSON.stringify({
      keywords: ['portalspace-plugin'],
      exports: './main.js',
    }),
    'node_modules/@fan/fireworks/main.js': source('fireworks', 'ctx.log.info(word);', "import word from 'a-library';"),
    'node_modules/a-library/package.json': '{}',
    'node_modules/a-library/index.js': "module.exports = 'é';",
    'bom.test.ts': 'not a plugin',
    '_shared.ts': 'not a plugin',
  });
  expect([running(), said, errors]).toEqual([['fireworks', 'wide', 'bom', 'folder', 'old'], Array(5).fill('é'), []]);
});

test('a bad save is reported with its line, and the last good version runs on with its own lines', async () => {
  const { save, errors, running } = await startFolder();
  const top = "import { word, fail } from './lib/words.ts';";
  const body = 'ctx.log.info(word); ctx.onDispose(() => fail());';
  const words = (word: string) =>
    `interface Unused {}\nexport const word = '${word}';\nexport function fail() {\n  throw new Error('bang');\n}`;
  expect(await save({ 'talk/index.ts': source('talk', body, top) })).toEqual([]);
  expect(await save({ 'talk/lib/words.ts': words('one') })).toEqual(['one']);
  await save({ 'talk/index.ts': source('talk', 'const x: = 1;', top) });
  await save({ 'talk/index.ts': source('talk', "\n\nthrow new Error('no');", top) });
  await save({ 'talk/index.ts': 'export const nothing = 1;' });
  expect(running()).toEqual(['talk']);
  expect(await save({ 'talk/index.ts': source('talk', 'ctx.log.info(word);', top) })).toEqual(['one']);
  expect(await save({ 'talk/lib/words.ts': words('two') })).toEqual(['two']);
  expect(errors.map((error) => error.split('\n')[0])).toEqual([
    'Plugin talk did not load: Could not resolve "./lib/words.ts" (talk/index.ts:1)',
    'Plugin talk did not load: Unexpected "=" (talk/index.ts:3)',
    'Plugin talk failed in setup: no (index.ts:5)',
    expect.stringContaining('Plugin talk did not load: it must end with: export default definePlugin'),
    'Plugin talk failed in onDispose: bang (words.ts:4)',
  ]);
  await save({ talk: undefined });
  expect(running()).toEqual([]);
});

test('a plugin can be renamed, and a copy waits until its name is free', async () => {
  const { save, errors, running } = await startFolder();
  const named = (name: string, word: string) =>
    source(name, `ctx.commands.add('hi', { run() {} }); ctx.log.info('${word}');`);
  await save({ 'b.ts': named('hello', 'first') });
  expect([await save({ 'b.ts': named('greeter', 'renamed') }), running()]).toEqual([['renamed'], ['greeter']]);
  expect(await save({ 'a.ts': named('greeter', 'copy') })).toEqual([]);
  expect(errors).toEqual(['Plugin greeter cannot start: b.ts has taken that name, so a.ts needs another.']);
  expect([await save({ 'b.ts': undefined }), running()]).toEqual([['copy'], ['greeter']]);
});

test('a plugin can watch its own files, and reach no others', async () => {
  const { save, runtime, said, errors } = await startFolder();
  const body =
    "ctx.files.watch('data', () => ctx.log.info(ctx.files.list('data').join(), ctx.files.text('data/a.txt')));";
  await save({
    'p/index.ts': source('p', body),
    'p/data/a.txt': 'old',
    'q.ts': source('q', "ctx.files.text('../secret');"),
  });
  said.push(...(await save({ 'p/data/a.txt': 'newer' })));
  for (let i = 0; i < 30; i++) runtime.tick();
  expect([said, errors]).toEqual([
    ['a.txt newer'],
    [expect.stringContaining(`"../secret" is outside the plugin's folder`)],
  ]);
});

test("Node's own timers are contained, and end with their plugin", async () => {
  const { save, errors } = await startFolder();
  const body = "setInterval(() => ctx.log.info('beat'), 1); setTimeout(() => { throw 'a string'; });";
  await save({ 'beat.ts': source('beat', body) });
  await expect.poll(() => errors, { timeout: 60_000 }).toEqual(['Plugin beat failed in a timer: a string']);
  await expect.poll(() => save({}), { timeout: 60_000 }).toContain('beat');
  await save({ 'beat.ts': undefined });
  await new Promise((resolve) => setTimeout(resolve, 5)); // a 1 ms interval would be due before this is
  expect(await save({})).toEqual([]);
});

test('500 reloads leave the heap and the entities level', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const { save, runtime, errors, seat } = await startFolder();
  await seat('Ada');
  const body = `
    const guide = ctx.entities.spawn({ key: 'guide', model: '${model}', at: '1,1', prompt: 'Talk' });
    ctx.entities.onUse(guide, () => ballast);
    ctx.archetypes.add('post', { traits: { model: '${model}' }, setup: (_, scope) => scope.time.every(1, () => ballast) });
    ctx.placements.add({ key: 'post', archetype: 'post', position: '2,2' });
    for (const event of ['tick', 'entitySpawned', 'chat']) ctx.events.on(event, () => ballast);
    ctx.commands.add('hi', { run: () => ballast });
    ctx.actions.add('wave', { key: 'KeyG', label: 'Wave', run: () => ballast });
    ctx.http.add('GET /', { run: () => ballast });
    ctx.triggers.add({ at: '0,0', radius: 3, onEnter: () => ballast });
    ctx.players.each((player, scope) => {
      scope.players.set(player, { speed: 2 });
      scope.ui.show(player, 'pack', { type: 'panel', title: 'Pack', sections: [], onPress: () => ballast });
      scope.task(() => scope.ui.ask(player, { text: 'Well?', choices: ['Yes'] }));
    });
    ctx.task(() => ctx.time.wait(9999));
    setInterval(() => ballast, 1e6);`;
  async function reload(from: number, to: number) {
    // About 160 kB for each version that is not freed, and 80 MB if none is.
    for (let i = from; i < to; i++)
      await save({ 'big.ts': source('big', body, `const ballast = Array(20_000).fill(${i}.5);`) });
    // The flavour also empties V8's cache of compiled scripts, which newer versions keep for some seconds.
    collect({ type: 'major', execution: 'sync', flavor: 'last-resort' });
    collect(); // Node 20 takes the call above for a minor collection
    return { entities: runtime.status.entities, bytes: process.memoryUsage().heapUsed };
  }
  const before = await reload(0, 20);
  const after = await reload(20, 520);
  expect([before.entities, after.entities, errors]).toEqual([3, 3, []]);
  expect(after.bytes - before.bytes).toBeLessThan(8e6);
});
