import { execSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { scratchFolder } from '../support/fixture.ts';

test('a new plugin typechecks and passes its test, far from any node_modules', async () => {
  const cwd = await scratchFolder('my plugins é');
  const { stdout } = await runCli(['plugin', 'new', 'Hello-2'], { cwd });
  const folder = join(cwd, 'plugins/Hello-2');
  const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder], { encoding: 'utf8' });
  expect([tsc.stdout, tsc.status]).toEqual(['', 0]);
  expect(execSync(/npm test .*/.exec(stdout)![0], { cwd, encoding: 'utf8' })).toMatch(/pass 1\n.*fail 0/);
});

test('a name that is taken or unfit is refused, and nothing is touched', async () => {
  const cwd = await scratchFolder('project');
  mkdirSync(join(cwd, 'plugins'));
  writeFileSync(join(cwd, 'plugins/Mine.ts'), 'mine');
  const refusals = await Promise.all(['mine', '../out'].map((name) => runCli(['plugin', 'new', name], { cwd })));
  expect(refusals.map(({ code, stderr }) => [code, stderr])).toEqual([
    [1, expect.stringContaining('Mine.ts already exists')],
    [1, expect.stringContaining('"../out" cannot name a plugin')],
  ]);
  expect(readdirSync(cwd, { recursive: true })).toEqual(['plugins', join('plugins', 'Mine.ts')]);
  expect(readFileSync(join(cwd, 'plugins/Mine.ts'), 'utf8')).toBe('mine');
});

test.each([
  ["import { test } from 'node:test';\r\ntest('t', () => { throw new Error('no'); });", /a\.test\.ts:2/],
  ['\n\nconst = 1;', /The tests do not compile: .*a\.test\.ts:3/],
])('a test that fails or does not compile exits with 1, and names its line (%#)', async (source, said) => {
  const cwd = await scratchFolder('project');
  writeFileSync(join(cwd, 'a.test.ts'), `\uFEFF${source}`);
  const { code, stdout, stderr } = await runCli(['plugin', 'test', '.'], { cwd });
  expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(said)]);
});

test("the tutorial's plugins pass their tests", async () => {
  const { code, stdout } = await runCli([
    'plugin',
    'test',
    ...['bridge', 'gate', 'homes', 'race', 'tour'].map((name) => `examples/${name}`),
  ]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/pass 6\n.*fail 0/)]);
});
