// A real PostgreSQL or NATS on loopback. The benchmarks use these too, so nothing here imports vitest.
import { type ChildProcess, execFile, execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

export interface Service {
  /** With its user and password. */
  url: string;
  port: number;
  /** Ends it as a crash would. Its files stay. */
  stop(): Promise<void>;
  /** Brings it back on the same port, and resolves once it answers. */
  start(): Promise<void>;
  restart(): Promise<void>;
  /** Its sockets stay open, and nothing answers. */
  pause(): void;
  resume(): void;
  /** Ends it and removes its files. */
  close(): Promise<void>;
}

export interface Postgres extends Service {
  /** Resolves with the URL of a new, empty database. `options` follow `create database NAME`. */
  createDatabase(options?: string): Promise<string>;
}

export const SERVICE_PASSWORD = 'swordfish-7c1e';
const DEBIAN_POSTGRES = '/usr/lib/postgresql';
/** PostgreSQL refuses to run as root. */
const NOBODY = 65534;

function findProgram(name: string): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).toSorted((a, b) => +b - +a) : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
    '/usr/sbin',
  ];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

const noticed = new Set<string>();

function isInstalled(program: string, debianPackage: string): boolean {
  if (process.platform !== 'win32' && findProgram(program)) return true;
  if (!noticed.has(program))
    console.warn(`${program} is not installed (Debian: ${debianPackage}), so the tests that need it are skipped.`);
  noticed.add(program);
  return false;
}

/** For `describe.skipIf(!hasPostgres())`. It prints a notice where the answer is no. */
export const hasPostgres = (): boolean => isInstalled('initdb', 'postgresql');
export const hasNats = (): boolean => isInstalled('nats-server', 'nats-server');

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Each of PostgreSQL's processes leads a group of its own, so they are found by their parent. */
function childrenOf(pid: number): number[] {
  const list = `/proc/${pid}/task/${pid}/children`;
  try {
    const text = existsSync(list) ? readFileSync(list, 'utf8') : execFileSync('pgrep', ['-P', `${pid}`]).toString();
    return (text.match(/\d+/g) ?? []).map(Number);
  } catch {
    return []; // pgrep fails where there is none
  }
}

interface Program {
  path: string;
  args: string[];
  options?: SpawnOptions;
  /** What it logs once it answers. */
  ready: string;
  crashSignal: NodeJS.Signals;
  folder?: string;
}

async function supervise(program: Program, url: string, port: number): Promise<Service> {
  let child: ChildProcess | undefined;

  function signalAll(signal: NodeJS.Signals): void {
    if (!child?.kill(signal)) return;
    for (const pid of childrenOf(child.pid!)) {
      try {
        process.kill(pid, signal);
      } catch {
        // It has ended meanwhile.
      }
    }
  }

  function crash(): void {
    signalAll('SIGCONT');
    child?.kill(program.crashSignal);
  }

  async function start(): Promise<void> {
    if (child) return;
    const started = spawn(program.path, program.args, { ...program.options, stdio: ['ignore', 'ignore', 'pipe'] });
    child = started.on('exit', () => (child = undefined));
    let log = '';
    await new Promise<void>((resolve, reject) => {
      started.on('error', reject).on('close', () => reject(new Error(`${program.path} has ended: ${log}`)));
      started.stderr!.setEncoding('utf8').on('data', (text: string) => {
        if (!log.includes(program.ready) && (log += text).includes(program.ready)) resolve();
      });
    });
  }

  async function stop(): Promise<void> {
    const exited = child && once(child, 'exit');
    crash();
    await exited;
  }

  async function close(): Promise<void> {
    await stop();
    process.off('exit', crash);
    if (program.folder) rmSync(program.folder, { recursive: true, force: true });
  }

  process.on('exit', crash);
  await start().catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return {
    url,
    port,
    start,
    stop,
    close,
    restart: () => stop().then(start),
    pause: () => signalAll('SIGSTOP'),
    resume: () => signalAll('SIGCONT'),
  };
}

/** Runs one statement, and resolves with its rows. */
export async function query(url: string, text: string): Promise<Record<string, unknown>[]> {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** It takes a second or two, so start one for a file of tests, and give each test a database. */
export async function startPostgres(): Promise<Postgres> {
  const initdb = findProgram('initdb')!;
  const folder = await mkdtemp(join(tmpdir(), 'portalspace-postgres-'));
  const [data, passwordFile] = [join(folder, 'db'), join(folder, 'password')];
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };
  await writeFile(passwordFile, SERVICE_PASSWORD);
  if (user.uid) for (const path of [folder, passwordFile]) chownSync(path, NOBODY, NOBODY);
  const setUp = ['-U', 'test', '-A', 'scram-sha-256', '--pwfile', passwordFile, '-E', 'UTF8', '--locale=C'];
  await promisify(execFile)(initdb, ['-D', data, '--no-sync', ...setUp], options);

  const port = await freePort();
  // What has been written outlasts a crash of the process without fsync, and no test cuts the power.
  const settings = ['listen_addresses=127.0.0.1', 'unix_socket_directories=', 'fsync=off', 'shared_buffers=32MB'];
  const urlOf = (name: string): string => `postgres://test:${SERVICE_PASSWORD}@127.0.0.1:${port}/${name}`;
  const program: Program = {
    path: join(initdb, '..', 'postgres'),
    args: ['-D', data, '-p', `${port}`, ...settings.flatMap((setting) => ['-c', setting])],
    options,
    ready: 'ready to accept connections',
    crashSignal: 'SIGQUIT',
    folder,
  };
  const service = await supervise(program, urlOf('postgres'), port);
  let count = 0;
  return {
    ...service,
    async createDatabase(options = '') {
      const name = `game${++count}`;
      await query(service.url, `create database ${name} ${options}`);
      return urlOf(name);
    },
  };
}

export async function startNats(): Promise<Service> {
  const port = await freePort();
  const program: Program = {
    path: findProgram('nats-server')!,
    args: ['-a', '127.0.0.1', '-p', `${port}`, '--user', 'test', '--pass', SERVICE_PASSWORD],
    ready: 'Server is ready',
    crashSignal: 'SIGKILL',
  };
  return supervise(program, `nats://test:${SERVICE_PASSWORD}@127.0.0.1:${port}`, port);
}
