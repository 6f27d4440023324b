import { execFile } from 'node:child_process';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { loadScriptTests } from 'portalspace/testing';
import { expect, test, type TestContext } from 'vitest';
import { parse } from 'yaml';
import { annotations } from '../../scripts/docs/annotations.ts';
import { LuaTypes } from '../../scripts/docs/lua-types.ts';
import { gameOf, unzip, writeFiles } from '../carts/support.ts';
import { runCli } from '../support/cli.ts';
import { scratchFolder } from '../support/fixture.ts';
import { FENNEL } from './support.ts';

const needFennel = ({ skip }: TestContext) => FENNEL ?? skip("This machine has no fennel.lua, Fennel's compiler.");

/** By name, each test's error or `ok`. */
async function outcomesOf(file: string, source: string, others = {}) {
  const folder = await scratchFolder('my tésts');
  await writeFiles(folder, { [file]: source, ...others });
  const outcomes = {};
  for (const { name, run } of await loadScriptTests(join(folder, file)))
    outcomes[name.replace(folder, '').slice(-20)] = await run().then(
      () => 'ok',
      (error) => error.message,
    );
  return outcomes;
}

test("the tutorial's own test files pass against its plugins in Lua", async () => {
  const folder = await scratchFolder();
  const grants = parse(await readFile('examples/lua/portalspace.yaml', 'utf8'))['plugin-settings'];
  await writeFiles(folder, {
    'granting.ts': `import * as kit from 'portalspace/testing';
      export const createTestWorld = (options) => kit.createTestWorld({ settings: ${JSON.stringify(grants)}, ...options });`,
  });
  // The bridge's test is of posting, which no script can do. Its port has a test of its own.
  for (const name of ['homes', 'tour', 'gate', 'race']) {
    const [original, port] = [`examples/${name}/index.ts`, `examples/lua/plugins/${name}.lua`].map((path) =>
      JSON.stringify(resolve(path)),
    );
    const source = await readFile(`examples/${name}/index.test.ts`, 'utf8');
    await writeFiles(join(folder, name), {
      'index.ts': `export * from ${original}; export default ${port};`,
      'index.test.ts': source.replace('portalspace/testing', '../granting.ts'),
    });
  }
  const { code, stdout } = await runCli(['plugin', 'test', folder, 'examples/lua']);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/pass 6\n.*fail 0/)]);
});

test.for([
  ['Lua', 'lua'],
  ['fennel', 'fnl'],
])('a new plugin in %s passes its test, and only its code is packed', async ([language, ending], context) => {
  const compiler = ending === 'fnl' ? { 'plugins/fennel.lua': needFennel(context) } : {};
  const game = await gameOf({ 'portalspace.yaml': 'worlds: { field: { type: flat } }', ...compiler });
  const { stdout } = await game.run('plugin', 'new', 'Hello-2', '--lang', language);
  const tested = await promisify(execFile)(/npm test .*/.exec(stdout)![0], { cwd: game.folder, shell: true });
  expect(tested.stdout).toMatch(/pass 1\n.*fail 0/);
  await game.pack();
  expect(
    Object.keys(await unzip(game.cart))
      .filter((path) => path.startsWith('plugins/'))
      .toSorted(),
  ).toEqual([`plugins/Hello-2/main.${ending}`, ...Object.keys(compiler)]);
  if (ending === 'fnl') return;
  const folder = join(game.folder, 'plugins/Hello-2');
  const [library] = JSON.parse(await readFile(join(folder, '.luarc.json'), 'utf8'))['workspace.library'];
  expect(await readFile(join(folder, library, 'portalspace.lua'), 'utf8')).toContain('---@class ps.PluginContext');
});

test('an unknown language makes nothing', async () => {
  const cwd = await scratchFolder();
  const { stderr } = await runCli(['plugin', 'new', 'hello', '--lang', 'python'], { cwd });
  expect([stderr, await readdir(cwd)]).toEqual([expect.stringContaining('--lang takes ts, lua or fennel'), []]);
});

test('a test in Lua fails at its line, and the others still run', async () => {
  const source = `local t = require("portalspace.testing")
    local function start() return t.createTestWorld({ plugins = { "." }, world = { type = "flat" } }) end
    t.test("equal", function() t.equal({ 1, { a = "x" } }, { 1, { a = "y" } }) end)
    t.test("assert", function() assert(require("sums").add(1, 1) == 3) end)
    t.test("never", function() local world = start(); world.join("Ada").say("/oops")
      world.tickUntil(function() return false end, { seconds = 0.1 }) end)
    t.test("option", function() t.createTestWorld({ plugin = {} }) end)
    t.test("fine", function() local world = start(); local ada = world.join("Ada")
      t.equal(ada.messages, {}); world.tickUntil(function() return 0 end); world.entities.get(ada.id).animate("wave") end)
    t.test("endless", function() while true do end end)`;
  const others = {
    'p/sums.lua': 'return { add = function(a, b) return a + b end }',
    'p/main.lua': `return { name = "p", apiVersion = 1, setup = function(ctx)
      ctx.commands.add("oops", { help = "", run = function() error("oops") end }) end }`,
  };
  expect(await outcomesOf('p/a.test.lua', source, others)).toEqual({
    equal: 'p/a.test.lua:3: expected { 1, { a = "y" } }, and got { 1, { a = "x" } }',
    assert: 'p/a.test.lua:4: assertion failed!',
    never: expect.stringMatching(/^p\/a.test.lua:6: The condition is still false.*\n.*p\/main.lua:2: oops/),
    option: expect.stringContaining('a.test.lua:7: createTestWorld has no option "plugin"'),
    fine: 'ok',
    endless: expect.stringMatching(/ran out of fuel.*a.test.lua:10/),
  });
});

test.each([
  ['\nlocal = 1', /a\.test\.lua:2/],
  ['', /declares no test/],
])('a file of tests that cannot run is a failure (%#)', async (source, said) => {
  expect(Object.values(await outcomesOf('a.test.lua', source))).toEqual([expect.stringMatching(said)]);
});

test('a test in Fennel fails at its line, even in its last form', async (context) => {
  const source = '(local t (require :portalspace/testing))\n(t.test :sum\n  (fn []\n    (t.equal (+ 1 1) 3)))';
  expect(await outcomesOf('a.test.fnl', source, { 'fennel.lua': needFennel(context) })).toEqual({
    sum: 'a.test.fnl:4: expected 3, and got 2',
  });
});

test('the Fennel template passes its tests, and a friend serves its cart without --trust', async (context) => {
  const compiler = needFennel(context);
  const game = await gameOf({ '.keep': '' });
  await game.run('new', '.', '--template', 'warden');
  await writeFile(join(game.folder, 'plugins/fennel.lua'), compiler);
  expect((await game.run('plugin', 'test')).stdout).toMatch(/pass 3\n.*fail 0/);
  expect((await game.pack()).stdout).toMatch(/portalspace serve game.cart\n/);
  const server = await game.serve();
  await expect.poll(server.logs, { timeout: 30_000 }).toContain('Plugin warden is enabled');
});

test('the annotations have a form for every public type, with its comment', () => {
  const types = new LuaTypes();
  const text = Object.values(annotations(types)).join('');
  expect(types.gaps).toEqual([]);
  expect(text).toContain('---@field teleport fun(to: ps.Where): ps.Outcome\n');
  expect(text).toContain("---Multiplies the model's colours.\n---@field tint? ps.Color\n");
  expect(text).toContain('---@field Inventory { kind: "service", name: string, type: ps.Inventory }\n');
  const declared = new Set(text.match(/(?<=@(?:class|alias) )[\w.]+/g));
  expect(text.match(/\bps\.[\w.]+/g)!.filter((name) => !declared.has(name))).toEqual([]);
});

test.for(['\r\n', '\r'])('Fennel means the same with other line ends (%j)', async (ending, context) => {
  const source = ';; Two lines\n(local t (require :portalspace/testing))\n(t.test :text #(t.equal (length "a\nb") 3))';
  const outcomes = await outcomesOf('a.test.fnl', source.replaceAll('\n', ending), {
    'fennel.lua': needFennel(context),
  });
  expect(outcomes).toEqual({ text: 'ok' });
});
