import { type ChildProcess, fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import {
  type Accuracy,
  type Job,
  type Listening,
  type Measurement,
  nextMessage,
  type ServerKind,
  type Sighting,
} from './messages.ts';

const HERE = fileURLToPath(new URL('.', import.meta.url));
const ROOT = join(HERE, '../../../..');
const PEERS = join(HERE, '../../peers');
/** Inside the peers' folder, from where both their packages and ours are found. */
const BUNDLES = join(PEERS, 'node_modules/.bundles');
const RUN_MS_MAX = 600_000;

function dependenciesOf(folder: string): string[] {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as { dependencies: object };
  return Object.keys(manifest.dependencies);
}

/** Installs the peers, and bundles each process so that none of them pays for a TypeScript loader. */
export async function prepareProcesses(): Promise<void> {
  if (!existsSync(join(PEERS, 'node_modules/.package-lock.json'))) {
    console.error('Installing Colyseus...');
    const args = [
      'install',
      '--prefix',
      '.',
      '--no-package-lock',
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
      '--loglevel=error',
    ];
    const { status } = spawnSync('npm', args, {
      cwd: PEERS,
      stdio: ['ignore', 2, 2],
      shell: process.platform === 'win32',
    });
    if (status !== 0) throw new Error('Colyseus could not be installed.');
  }
  await bundleProcesses({
    portalspace: join(HERE, 'portalspace-server.ts'),
    colyseus: join(PEERS, 'colyseus-server.ts'),
  });
}

/** The floor and the bots, which need no peer, and these others. */
export async function bundleProcesses(others: Record<string, string> = {}): Promise<void> {
  await build({
    entryPoints: { floor: join(HERE, 'floor-server.ts'), bots: join(HERE, 'bots.ts'), ...others },
    outdir: BUNDLES,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    format: 'esm',
    platform: 'node',
    external: [PEERS, ROOT].flatMap(dependenciesOf),
    // The server looks for its workers beside its own file.
    define: { 'import.meta.url': JSON.stringify(pathToFileURL(join(ROOT, 'dist/node/cli.js'))) },
  });
}

/** One server and its bots, each in a process of its own. With `accuracy`, our server's run goes on to measure that too. */
export async function runOnce(kind: ServerKind, job: Job, accuracy = false): Promise<Measurement & Partial<Accuracy>> {
  const children: { child: ChildProcess; exited: Promise<unknown> }[] = [];
  const start = (name: string, argument: object): ChildProcess => {
    const child = fork(join(BUNDLES, `${name}.mjs`), [JSON.stringify(argument)], {
      execArgv: [],
      stdio: ['ignore', 2, 2, 'ipc'],
      timeout: RUN_MS_MAX,
    });
    children.unshift({ child, exited: once(child, 'exit') });
    return child;
  };
  const answer = <T>(from: ChildProcess, question?: object): Promise<T> => {
    if (question) from.send(question);
    const failures = children.map(({ exited }) =>
      exited.then(() => Promise.reject(new Error(`The ${kind} run of ${job.scene.name} ended early.`))),
    );
    return Promise.race([nextMessage<T>(from), ...failures]);
  };

  try {
    const server = start(kind, job);
    const bots = start('bots', { kind, job, listening: await answer<Listening>(server) });
    bots.on('message', (message: object) => 'answeredTick' in message && server.send(message, () => undefined));
    await answer(bots);
    const measurement = await answer<Measurement>(server, {});
    if (!accuracy) return measurement;
    await answer(server, {});
    return { ...measurement, ...(await answer<Accuracy>(server, await answer<Sighting[]>(bots, {}))) };
  } finally {
    for (const { child, exited } of children) {
      child.kill('SIGKILL');
      await exited;
    }
  }
}
