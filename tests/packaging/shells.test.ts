import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Runs the real npm with the arguments that PowerShell leaves of a command: all but its `--`. */
async function npmInPowerShell(command: string[]) {
  const env = { ...process.env, PORTALSPACE_DATA: await scratchFolder() };
  const child = spawn(
    'npm',
    command.filter((word) => word !== '--'),
    { cwd: ROOT, env },
  );
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, stdout, stderr };
}

test.skipIf(process.platform === 'win32')('flags that npm takes for its own still reach the command', async () => {
  const cli = ['run', '-s', 'cli', '--'];
  const [listed, started, misspelt, unclear] = await Promise.all([
    npmInPowerShell([...cli, 'dat', 'check', '--dats', FIXTURE]),
    npmInPowerShell(['start', '--', '--dats', "/no/Asheron's Call", '--port=0', '--public']),
    npmInPowerShell(['start', '--', '--pubilc']),
    npmInPowerShell(['start', '--', '--dats', FIXTURE, '--port', '0']),
  ]);
  expect([listed.code, listed.stdout]).toEqual([0, expect.stringContaining('Result: passed')]);
  expect(started.stderr).toContain("error: /no/Asheron's Call");
  expect(misspelt.stderr).toContain('Did you mean --public?');
  expect([unclear.code, unclear.stderr]).toEqual([1, expect.stringContaining('"node scripts/cli.mjs serve"')]);
});

test.each([
  ['arm64', 'MODULE_NOT_FOUND', 'Install the x64 Node'],
  ['x64', 'ERR_DLOPEN_FAILED', 'Visual C++ runtime'],
])('on Windows on %s, a SQLite that does not load is a message with the fix', async (arch, code, fix) => {
  const data = await scratchFolder();
  const windows = join(data, 'windows.cjs');
  await writeFile(
    windows,
    `const Module = require('node:module');
    const load = Module._load;
    Module._load = (name, ...rest) => {
      if (name !== 'libsql') return load(name, ...rest);
      Object.defineProperties(process, { platform: { value: 'win32' }, arch: { value: '${arch}' } });
      throw Object.assign(new Error('The specified module could not be found.'), { code: '${code}' });
    };`,
  );
  const { code: status, stderr } = await runCli(['serve', '--data', data], {
    env: { NODE_OPTIONS: `--require "${windows}"` },
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining(fix)]);
  expect(stderr).not.toContain('    at ');
});
