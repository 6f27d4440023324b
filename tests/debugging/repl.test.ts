import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFile, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventually, join as joinGame, refusalOf } from '../accounts/support.ts';
import { FENNEL } from '../scripts/support.ts';
import { scratchFolder } from '../support/fixture.ts';
import { type ServedGame, serveGame, YARD } from './support.ts';

let game: ServedGame;
beforeAll(
  async () =>
    void (game = await serveGame({ 'plugins/yard.ts': YARD, ...(FENNEL && { 'plugins/fennel.lua': FENNEL }) })),
);
afterAll(() => game.stop());

const lines = (...all: string[]) => `${all.join('\n')}\n`;

test('each line is evaluated, and variables last', async () => {
  const input = lines(
    '1 + 2',
    'ctx.world.id',
    '',
    'const { x, y = 4 } = { x: 3 }, far = 5 // a comment',
    'function hypot(a, b) {',
    '  return Math.hypot(a, b);',
    '}',
    'class Box { size = far }',
    'const far = hypot(x, y) * 2',
    '{ far, box: new Box(),',
    '  text: `a',
    'b` }',
    'await ctx.time.wait(0.1); console.log("waited", [1]); _.far',
    'ctx.services.get(Combat).healthOf(ctx.entities.find({ kind: "spawned" })[0])',
    'require("node:path").basename("a/b")',
  );
  const nothing = 'undefined';
  expect(await game.repl(input)).toEqual({
    code: 0,
    stderr: '',
    stdout: lines(
      '3',
      'lobby',
      nothing,
      nothing,
      nothing,
      nothing,
      "{ far: 10, box: Box { size: 10 }, text: 'a\\nb' }",
      'waited [ 1 ]',
      '10',
      nothing,
      'b',
    ),
  });
  expect((await game.repl('far\r\n.clear\r\ntypeof far')).stdout).toBe(lines('10', 'undefined'));
});

test('a line changes the world that players are in', async () => {
  const { bot, heard } = await joinGame(game.server, { name: 'Ada' });
  await game.repl(
    lines(
      'ctx.players.find("Ada").tell("From the REPL")',
      'ctx.entities.spawn({ model: "bundled:villager", name: "Made", at: ctx.world.spawn })',
    ),
  );
  const names = () => [...bot.entities.values()].map(({ name }) => name);
  await eventually(() => heard).toContain('From the REPL');
  await eventually(names).toContain('Made');
  await game.repl('.clear');
  await eventually(names).not.toContain('Made');
});

test('a mistake is reported by its line, and the rest is run', async () => {
  const { code, stdout, stderr } = await game.repl(
    lines('nonesuch', '1 +* 2', 'process.exit()', '"on"', 'if (true) {'),
  );
  expect({ code, stdout }).toEqual({ code: 1, stdout: 'on\n' });
  expect(stderr).toMatch(
    /line 1: ReferenceError: nonesuch .*\n.*line 2: SyntaxError.*\n.*line 3: .*process.exit.*\n.*starts on line 5 is not complete/,
  );
});

test('an endless loop is stopped and undone, before or after an await', async () => {
  const { code, stdout, stderr } = await game.repl(
    lines(
      'let kept = 1; ctx.storage.set("n", 1)',
      'ctx.storage.set("n", 2); while (true) try { for (;;); } catch {}',
      'await null; ctx.storage.set("n", 3); for (;;);',
      '[kept, ctx.storage.get("n")]',
    ),
  );
  expect({ code, stdout }).toEqual({ code: 1, stdout: lines('undefined', '[ 1, 1 ]') });
  expect(stderr).toMatch(/line 2: That was stopped: it ran for over 1 s.*\n.*line 3: That was stopped: it ran/);
});

test('--world names the world, which wakes for a wait', async () => {
  const waited = await game.repl('await ctx.time.wait(0.1); ctx.world.id', '--world', 'cellar');
  expect(waited).toMatchObject({ code: 0, stdout: 'cellar\n' });
  expect(await refusalOf(game.data, 'repl', '--world', 'attic')).toContain(
    'attic is not open on this server, which has lobby, cellar',
  );
});

test('Lua has the same world, and is stopped too', async () => {
  const input = lines(
    'function double(n)',
    '  return 2 * n',
    'end',
    'ctx.storage.set("from", "Lua")',
    'ctx.time.wait(0.1) print(double(21))',
    'while true do pcall(double, 1) end',
    'ctx.world.id, os == nil or os.execute == nil',
  );
  const { code, stdout, stderr } = await game.repl(input, '--lang', 'lua');
  expect({ code, stdout }).toEqual({ code: 1, stdout: lines('nil', '42', 'lobby\ttrue') });
  expect(stderr).toMatch(/^error: line 6: The script was stopped.*\n$/);
  expect((await game.repl('ctx.storage.get("from")')).stdout).toBe('Lua\n');
});

test.skipIf(!FENNEL)('Fennel keeps its locals from line to line', async () => {
  const input = lines('(local side 6)', '(fn area [other]', '  (* side other))', '(area 7)');
  expect(await game.repl(input, '--lang', 'fennel')).toMatchObject({
    stderr: '',
    stdout: expect.stringMatching(/^42\n$/m),
  });
});

const hasScript = process.platform === 'linux' && spawnSync('script', ['--version']).status === 0;

test.skipIf(!hasScript)('on a terminal it completes, recalls, and stops waiting at Ctrl+C', async () => {
  const command = `"${process.execPath}" bin/portalspace.mjs repl --data "${game.data}"`;
  await writeFile(join(game.data, 'repl-history.js.txt'), '6 * 7\n');
  const terminal = spawn('script', ['-qec', command, '/dev/null'], { env: { ...process.env, TERM: 'xterm' } });
  onTestFinished(() => void terminal.kill());
  let shown = '';
  terminal.stdout.on('data', (text) => (shown += text));
  async function type(keys: string, wanted: string) {
    shown = '';
    terminal.stdin.write(keys);
    await eventually(() => shown).toContain(wanted);
  }
  await type('', 'lobby js> ');
  await type('\x1b[A', '6 * 7');
  await type('\r', '42');
  await type('ctx.world.spa', 'spa');
  await type('\t', 'wn');
  await type('\r', '{ x: 0');
  await type('[1,\r', '... ');
  await type('2]\r', '[ 1, 2 ]');
  await type('console.log(5 * 11); await new Promise(() => {})\r', '55');
  await type('\x03', 'the code carries on');
  terminal.stdin.write('\x04');
  expect(await once(terminal, 'close')).toEqual([0, null]);
  expect(await readFile(join(game.data, 'repl-history.js.txt'), 'utf8')).toContain('ctx.world.spawn\n');
});

test('only the folder that the server runs on leads to it', async () => {
  const address = join(game.data, 'repl.json');
  if (process.platform !== 'win32') expect((await stat(address)).mode & 0o077).toBe(0);
  const copy = await scratchFolder();
  expect(await refusalOf(copy, 'repl')).toContain(`No server is running on ${copy}`);
  await copyFile(address, join(copy, 'repl.json'));
  expect(await refusalOf(copy, 'repl')).toContain('No server is running');
  expect(await readdir(copy)).toEqual(['repl.json']);

  const known = await readFile(address, 'utf8');
  await writeFile(address, JSON.stringify({ ...JSON.parse(known), key: 'guess' }));
  expect(await refusalOf(game.data, 'repl')).toContain('No server is running');
  await writeFile(address, known);

  const ended = await game.repl('process.kill(process.pid, "SIGKILL")');
  expect(ended).toMatchObject({ code: 1, stderr: 'error: The server has stopped.\n' });
  expect(await refusalOf(game.data, 'repl')).toContain('No server is running');
});
