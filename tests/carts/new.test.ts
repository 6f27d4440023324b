import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { scratchFolder } from '../support/fixture.ts';
import { writeFiles } from './support.ts';

test.each([
  ['blank', 'Moon Base'],
  ['flags', 'Flag Wars'],
  ['sokoban', 'Forklift Shift'],
  ['taxi', 'Taxi Rush'],
])('a new game from the template %s typechecks and passes its tests', async (template, title) => {
  const folder = join(await scratchFolder(), 'moon base');
  expect((await runCli(['new', folder, '--template', template])).stdout).toContain('npm start');
  expect(await readFile(join(folder, 'portalspace.yaml'), 'utf8')).toContain(`title: ${title}\n`);
  await promisify(execFile)(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder]);
  const { stdout } = await promisify(execFile)('npm test', { cwd: folder, shell: true });
  expect(stdout).toMatch(/pass [1-9]\d*\n.*fail 0/);
});

test('a folder that has work in it is left alone, and one that has only the package is not', async () => {
  const folder = await scratchFolder();
  await writeFiles(folder, { 'package.json': '{ "dependencies": { "portalspace": "*" } }', '.gitignore': 'mine' });
  expect((await runCli(['new', '.'], { cwd: folder })).code).toBe(0);
  expect(JSON.parse(await readFile(join(folder, 'package.json'), 'utf8')).dependencies).toEqual({ portalspace: '*' });
  expect(await readFile(join(folder, '.gitignore'), 'utf8')).toMatch(/^mine\n\/data\/\n/);
  expect((await runCli(['new', '.'], { cwd: folder })).stderr).toMatch(/already holds \S+, so it was left alone/);
});

test('a misspelt template makes nothing', async () => {
  const folder = await scratchFolder();
  expect((await runCli(['new', join(folder, 'game'), '--template', 'blnak'])).stderr).toContain(
    'Did you mean "blank"?',
  );
  expect(await readdir(folder)).toEqual([]);
});
