import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/fixture.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A file, its text, and the rule that must object, if any. */
const PLANTED = [
  ['packages/core/space/src/upwards.ts', "export { stepBody } from '@portalspace/mover';", 'import-direction'],
  ['packages/worlds/dats/src/later.ts', "export const later = import('@portalspace/runtime');", 'import-direction'],
  ['packages/engine/sim/src/inside.ts', "export { stepBody } from '../../mover/src/move/step.ts';", 'import-direction'],
  ['packages/view/frame/src/format.ts', "export { parseRecord } from '@portalspace/dat';", 'import-direction'],
  ['packages/game/runtime/src/world.ts', "export { loadLandblock } from '@portalspace/dats';", 'import-direction'],
  ['packages/game/loader/src/format.ts', "export { compileInk } from '@portalspace/ink';", undefined],
  ['packages/game/rules/src/bytes.ts', "export const bytes = Buffer.from('');", 'no-restricted-globals'],
  ['packages/core/space/src/egg.ts', "export type { Hen as Egg } from './hen.ts';", 'no-cycle'],
  ['packages/core/space/src/hen.ts', "export type { Egg as Hen } from './egg.ts';", 'no-cycle'],
  ['packages/view/client/src/files.ts', "export { readFile } from 'node:fs';", 'no-nodejs-modules'],
  ['apps/web/src/files.ts', "export { readFile } from 'node:fs';", 'no-nodejs-modules'],
  ['packages/engine/mover/src/sine.ts', 'export const sine = Math.sin(1);', 'deterministic'],
  ['packages/worlds/island/src/power.ts', 'export const power = Math.PI ** 3;', 'no-exponent'],
  ['packages/engine/sim/src/downwards.ts', "export { stepBody } from '@portalspace/mover';", undefined],
  ['packages/view/frame/src/sine.ts', 'export const sine = Math.sin(1) ** 2;', undefined],
] as const;

test('the linter holds imports to their direction and out of circles, Node out of the browser, and shared code to portable maths', async () => {
  const folder = await scratchFolder();
  const inside = (path: string) => readdirSync(join(ROOT, path)).map((name) => `${path}/${name}`);
  const manifests = [...inside('apps'), ...inside('packages').flatMap(inside)].map((path) => `${path}/package.json`);
  for (const path of ['.oxlintrc.json', 'scripts/lint-rules.mjs', ...manifests])
    await cp(join(ROOT, path), join(folder, path));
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
