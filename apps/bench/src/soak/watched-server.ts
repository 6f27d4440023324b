import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('probed-bin.mjs', import.meta.url));

/** Each line of /metrics, by its name and labels. */
export type Scrape = Record<string, number>;

export interface WatchedServer {
  url: string;
  /** Lines that it logged as errors, or that were not log lines at all. */
  errors: string[];
  scrape(): Promise<Scrape>;
  /** Collects its garbage, and resolves with the bytes of heap and buffers that are left. */
  weigh(): Promise<number>;
  /** Of all its threads, since it was launched. */
  cpuSeconds(): Promise<number>;
  stop(): Promise<void>;
}

/** The built bin, on loopback. Without `flags`, it serves the bundled world from an empty folder. */
export async function startWatchedServer(folder: string, flags: string[] = []): Promise<WatchedServer> {
  const token = randomUUID();
  const args = ['serve', '--port', '0', '--trust-proxy', 'loopback', '--log-level', 'error', '--metrics-token', token];
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PORTALSPACE_')));
  const child = fork(BIN, [...args, ...flags], { cwd: folder, env, execArgv: ['--expose-gc'], silent: true });
  const exited = once(child, 'close');
  const errors: string[] = [];
  createInterface(child.stderr!).on('line', (line) => errors.push(line));
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout!).on('line', (line) => /http:\S+/.exec(line)?.forEach(resolve));
    void exited.then(() => reject(new Error(`The server did not start: ${errors.join('\n')}`)));
  });
  errors.length = 0; // so far, the progress of generating the world

  async function ask(question: string): Promise<number> {
    child.send(question);
    return (await once(child, 'message'))[0] as number;
  }

  return {
    url,
    errors,
    async scrape() {
      const response = await fetch(`${url}metrics`, { headers: { authorization: `Bearer ${token}` } });
      const lines = (await response.text()).matchAll(/^([^#\n].*) (\S+)$/gm);
      return Object.fromEntries([...lines].map(([, name, value]) => [name, Number(value)]));
    },
    weigh: () => ask('weigh'),
    cpuSeconds: () => ask('cpu'),
    async stop() {
      child.kill();
      const [code] = await exited;
      if (code !== 0 && process.platform !== 'win32') errors.push(`The server exited with ${code}.`);
    },
  };
}
