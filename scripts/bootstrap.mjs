// Makes a checkout runnable with only Node and npm. Plain JavaScript, because nothing is installed yet.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const lockFile = join(root, '.setup', 'lock');
const BUILD_INPUTS = [
  'package.json',
  'pnpm-lock.yaml',
  'tsconfig.base.json',
  'scripts',
  'protocol',
  'packages',
  'apps',
];
const NOT_BUILD_INPUTS = /^(node_modules|test|bench|.*\.md)$/;
/** npm hands these to its scripts. They would make the nested install global, partial or a dry run. */
const INHERITED_SETTINGS = /^npm_config_(global|prefix|local_prefix|location|dry_run|omit|json)$/i;

/**
 * @param {string[]} paths Files or folders, relative to the root.
 * @returns {string}
 */
function fingerprint(paths) {
  const hash = createHash('sha256');
  /** @type {(folder: string, wanted: (name: string) => boolean) => void} */
  const add = (folder, wanted) => {
    const entries = readdirSync(join(root, folder), { withFileTypes: true }).filter(({ name }) => wanted(name));
    for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) add(path, (name) => !NOT_BUILD_INPUTS.test(name));
      else if (entry.isFile()) hash.update(path).update(readFileSync(join(root, path)));
    }
  };
  add('.', (name) => paths.includes(name));
  return hash.digest('hex');
}

/** @type {(path: string) => string} */
const readIfPresent = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : '');

/**
 * Runs a command with all of its output on stderr, since stdout belongs to the results of `npm run cli`.
 * @type {(what: string, command: string, args: string[]) => void}
 */
function run(what, command, args) {
  console.error(`${what}...`);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED_SETTINGS.test(name)));
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    env: { ...env, PORTALSPACE_BOOTSTRAPPING: '1' },
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32' && command === 'npx',
  });
  if (status !== 0) throw new Error(`${what} failed: ${error?.message ?? 'see the output above'}.`);
}

/** @returns {void} */
function install() {
  const modules = join(root, 'node_modules');
  if (!existsSync(join(modules, '.modules.yaml'))) rmSync(modules, { recursive: true, force: true }); // npm made it
  const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const options = ['--frozen-lockfile', '--prod=false', '--config.confirmModulesPurge=false', '--loglevel=error'];
  run('Installing dependencies', 'npx', ['--yes', packageManager, 'install', ...options]);
}

/** @returns {void} */
function build() {
  run('Building', process.execPath, ['--import', 'tsx', 'scripts/build.ts']);
}

/** @type {(pid: number) => boolean} */
function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * Two commands started together take turns. A lock whose owner died is taken over.
 * @returns {Promise<void>}
 */
async function lock() {
  mkdirSync(join(root, '.setup'), { recursive: true });
  for (;;) {
    try {
      return writeFileSync(lockFile, String(process.pid), { flag: 'wx' });
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
    }
    await sleep(200);
    const owner = Number(readIfPresent(lockFile));
    if (!owner || owner === process.pid || !isRunning(owner)) rmSync(lockFile, { force: true });
  }
}

/**
 * Installs and builds whatever is out of date. On failure it prints the cause and ends the process.
 * @returns {Promise<void>}
 */
export async function bootstrap() {
  const steps = [
    { stamp: join(root, 'node_modules', '.installed'), wanted: fingerprint(['pnpm-lock.yaml']), perform: install },
    { stamp: join(root, 'dist', '.built'), wanted: fingerprint(BUILD_INPUTS), perform: build },
  ];
  const outdated = () => steps.filter(({ stamp, wanted }) => readIfPresent(stamp) !== wanted);
  if (outdated().length === 0) return;
  try {
    const [major, minor] = process.versions.node.split('.').map(Number);
    if (major < 20 || (major === 20 && minor < 19)) {
      throw new Error(`Portalspace needs Node 20.19 or later, and this is ${process.version}.`);
    }
    await lock();
    for (const { stamp, wanted, perform } of outdated()) {
      perform();
      writeFileSync(stamp, wanted);
    }
    rmSync(lockFile, { force: true });
  } catch (error) {
    console.error(/** @type {Error} */ (error).message);
    process.exit(1);
  }
}
