import { copyFile, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readWorldFile } from '@portalspace/dats/node';
import { afterAll, expect, test } from 'vitest';
import { runCli, runCliForJson } from '../support/cli.ts';
import { FIXTURE } from '../support/fixture.ts';

const root = await mkdtemp(join(tmpdir(), 'portalspace-generate-'));
afterAll(() => rm(root, { recursive: true }));

const FILES = ['client_cell_1.dat', 'client_portal.dat', 'world.json'];
const generate = (folder: string, ...flags: string[]) => runCli(['world', 'generate', '--out', folder, ...flags]);

async function expectRefusal(run: ReturnType<typeof runCli>, ...words: string[]) {
  const { code, stdout, stderr } = await run;
  expect({ code, stdout, lines: stderr.trim().split('\n').length }).toEqual({ code: 1, stdout: '', lines: 1 });
  for (const word of words) expect(stderr).toContain(word);
}

test('writes a world that loads, replaces its own, gives the same bytes twice, and keeps a dat that was copied over it', async () => {
  const folder = join(root, 'new folder', 'île');
  const { code, stdout, stderr } = await generate(folder, '--size', '1', '--seed', '0');
  expect(code).toBe(0);
  expect(stdout).toContain(folder);
  expect(stderr).toMatch(/^(\[[#-]+\] +\d+% [\w ]+\n){3,8}$/);
  expect(await readdir(join(root, 'new folder'))).toEqual(['île']);
  expect((await readWorldFile(folder)).places.has('inn')).toBe(true);
  expect((await runCliForJson(['world', 'landblock', '0xA9B4', '--dats', folder])).buildings).toHaveLength(14);

  await writeFile(join(folder, 'notes.txt'), 'mine');
  // The smallest island with every settlement.
  for (const out of [folder, join(root, 'twin')]) expect((await generate(out, '--size', '4')).code).toBe(0);
  for (const name of FILES) {
    expect((await readFile(join(folder, name))).equals(await readFile(join(root, 'twin', name))), name).toBe(true);
  }
  expect((await readdir(folder)).toSorted()).toEqual([...FILES, 'notes.txt'].toSorted());
  const listed = await runCliForJson(['dat', 'ls', join(folder, FILES[0]), '--json']);
  expect(listed.filter(({ id }: { id: string }) => id.endsWith('FFFF'))).toHaveLength(16);

  await copyFile(join(FIXTURE, FILES[0]), join(folder, FILES[0]));
  await expectRefusal(generate(folder), FILES[0], 'nothing was written');
  expect((await readFile(join(folder, FILES[0]))).equals(await readFile(join(FIXTURE, FILES[0])))).toBe(true);
});

test.each(['CLIENT_PORTAL.DAT', 'world.json'])("refuses a folder with someone else's %s", async (name) => {
  const folder = join(root, `has ${name}`);
  await mkdir(folder);
  await writeFile(join(folder, name), '{}');
  await expectRefusal(generate(folder), name);
  expect(await readdir(folder)).toEqual([name]);
});

test('refuses a file for a folder', async () => {
  await writeFile(join(root, 'file'), '');
  await expectRefusal(generate(join(root, 'file')), 'is not a folder');
});

test.each([
  ['--size', '0'],
  ['--size', '256'],
  ['--size', '2.5'],
  ['--seed', '4294967296'],
])('refuses %s %s', async (flag, value) => {
  await expectRefusal(generate(join(root, 'never'), flag, value), flag, 'whole number');
  expect(await readdir(root)).not.toContain('never');
});
