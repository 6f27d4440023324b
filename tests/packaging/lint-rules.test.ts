import { spawnSync } from 'node:child_process';
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/fixture.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A file, its text, and the rule that must object, if any. */
const PLANTED = [
  ['packages/world/src/upwards.ts', "export { stepBody } from '@portalspace/physics';", 'no-restricted-imports'],
  ['packages/sim/src/inside.ts', "export { stepBody } from '../../physics/src/move/step.ts';", 'no-restricted-imports'],
  ['packages/client/src/files.ts', "export { readFile } from 'node:fs';", 'no-nodejs-modules'],
  ['apps/web/src/files.ts', "export { readFile } from 'node:fs';", 'no-nodejs-modules'],
  ['packages/physics/src/sine.ts', 'export const sine = Math.sin(1);', 'no-restricted-properties'],
  ['packages/worldgen/src/power.ts', 'export const power = Math.PI ** 3;', 'no-exponent'],
  ['packages/sim/src/downwards.ts', "export { stepBody } from '@portalspace/physics';", undefined],
  ['packages/render/src/sine.ts', 'export const sine = Math.sin(1) ** 2;', undefined],
] as const;

test('the linter holds imports to their direction, Node out of the browser, and shared code to portable maths', async () => {
  const folder = await scratchFolder();
  for (const path of ['.oxlintrc.json', 'scripts/lint-rules.mjs']) await cp(join(ROOT, path), join(folder, path));
  for (const [path, text] of PLANTED) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  const oxlint = join(ROOT, 'node_modules/oxlint/bin/oxlint');
  const { status, stdout } = spawnSync(process.execPath, [oxlint, '--format', 'json'], {
    cwd: folder,
    encoding: 'utf8',
  });
  const found = JSON.parse(stdout).diagnostics.map(
    ({ filename, code }: any) => `${filename.replaceAll('\\', '/')} ${/\((.+)\)/.exec(code)![1]}`,
  );
  expect(found.toSorted()).toEqual(PLANTED.flatMap(([path, , rule]) => (rule ? `${path} ${rule}` : [])).toSorted());
  expect(status).toBe(1);
});
