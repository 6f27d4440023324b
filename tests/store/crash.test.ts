import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { STORE_FILE } from '@portalspace/store';
import { build } from 'esbuild';
import Sqlite from 'libsql';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/fixture.ts';
import { createDice, FUZZ_SEED } from '../support/fuzz.ts';

const KILLS = 50;
const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

/** Kills it this long after its first acknowledgement. Resolves with what it found, and the last that it acknowledged. */
async function runUntilKilled(bundles: string, data: string, delayMs: number) {
  const child = spawn(process.execPath, [join(bundles, 'world.js'), data, join(bundles, 'worker.js')], {
    env: { NODE_PATH: pathOf('../../node_modules') },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const lines = [];
  for await (const line of createInterface(child.stdout))
    if (lines.push(JSON.parse(line)) === 2) setTimeout(() => child.kill('SIGKILL'), delayMs);
  expect(await closed).toEqual([null, 'SIGKILL']);
  return { opened: lines[0], acknowledged: lines.at(-1).acknowledged };
}

test(`${KILLS} SIGKILLs under write load lose nothing acknowledged, and leave no half tick (seed ${FUZZ_SEED})`, async () => {
  const [data, bundles] = [await scratchFolder(), await scratchFolder()];
  // Bundled whole, since most of each run is its start.
  await build({
    entryPoints: { world: pathOf('busy-world.ts'), worker: pathOf('../../packages/hosting/store/src/worker.ts') },
    outdir: bundles,
    bundle: true,
    minify: true,
    platform: 'node',
    external: ['libsql', 'esbuild'],
    define: { 'import.meta.url': JSON.stringify(new URL('../../dist/node/cli.js', import.meta.url)) },
  });
  const { below } = createDice();

  let { acknowledged } = await runUntilKilled(bundles, data, below(60));
  for (let kill = 1; kill <= KILLS; kill++) {
    const next = await runUntilKilled(bundles, data, below(60));
    const { clock } = next.opened;
    expect(next.opened, `after kill ${kill}`).toEqual({ found: [clock], keys: 300, tokens: [`token ${clock}`], clock });
    expect(clock, `after kill ${kill}`).toBeGreaterThanOrEqual(acknowledged);
    ({ acknowledged } = next);
  }
  expect(new Sqlite(join(data, STORE_FILE)).prepare('pragma integrity_check').all()).toEqual([
    { integrity_check: 'ok' },
  ]);
}, 600_000);
