import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { generatedPages } from '../../scripts/docs/pages.ts';
import { brokenLinks } from './links.ts';

const read = (path: string) => readFileSync(path, 'utf8');
const pagesIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));
const PAGES = ['.', 'docs', 'protocol'].flatMap(pagesIn);

/** What a fragment may take for granted. */
const GIVEN = `
  declare const ctx: import('portalspace').PluginContext;
  declare const player: import('portalspace').Player;
  declare const world: import('portalspace/testing').TestWorld;`;

test('the reference and the tutorial follow the code (npm run docs renews them)', () => {
  for (const [path, text] of Object.entries(generatedPages())) expect(read(path), path).toBe(text);
});

test('the reference has every public type', () => {
  const exported = read('packages/core/sdk/src/index.ts').replace(/from '.*'/g, '');
  const names = [...exported.matchAll(/\b[A-Z][a-z]\w+/g)].map(([name]) => name);
  expect(names.filter((name) => !read('docs/api.md').includes(`\n### ${name}\n`))).toEqual([]);
});

test('every example in the docs compiles against the built package', () => {
  const folder = 'test-results/doc-examples';
  mkdirSync(folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  // The tutorial's are the files in examples/, which the type checker reads where they lie.
  for (const page of PAGES.filter((path) => !path.endsWith('tutorial.md')))
    for (const [index, [, code]] of [...read(page).matchAll(/^```ts\n(.*?)^```$/gms)].entries())
      writeFileSync(join(folder, `${page.replace(/\W/g, '-')}-${index + 1}.ts`), code);
  writeFileSync(join(folder, 'given.d.ts'), GIVEN);
  const compilerOptions = { noEmit: true, noUnusedLocals: false, noUnusedParameters: false, moduleDetection: 'force' };
  writeFileSync(
    join(folder, 'tsconfig.json'),
    JSON.stringify({ extends: '../../tsconfig.base.json', compilerOptions }),
  );
  const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder], { encoding: 'utf8' });
  expect([tsc.stdout, tsc.status]).toEqual(['', 0]);
  expect(readdirSync(folder).length).toBeGreaterThan(10);
});

test('every link leads to a file, and to a heading in it', () => {
  expect(brokenLinks(PAGES)).toEqual([]);
});

test('the README lists every page', () => {
  const readme = read('README.md');
  expect(pagesIn('docs').filter((path) => !readme.includes(`](${path.replace('\\', '/')})`))).toEqual([]);
});
