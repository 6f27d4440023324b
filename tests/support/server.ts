import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startCli } from './cli.ts';

export interface ServerOptions {
  bin?: string;
  dats?: string;
  plugins?: string;
  /** Without one, the server gets a folder of its own that `stop` removes. */
  data?: string;
  args?: string[];
  env?: Record<string, string>;
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** Starts the built bin's `serve` on a free port, and resolves once it has printed its link. */
export async function startServer({ bin, dats, plugins, data, args = [], env }: ServerOptions = {}) {
  const scratch = await mkdtemp(join(tmpdir(), 'portalspace-'));
  const folders = Object.entries({ dats, plugins, data }).flatMap(([name, path]) => (path ? [`--${name}`, path] : []));
  const child = startCli(['serve', '--port', '0', ...folders, ...args], { bin, cwd: scratch, env });
  const exited = once(child, 'close');
  let stdout = '';
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));

  async function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    const [code] = await exited;
    await rm(scratch, { recursive: true, force: true });
    return code as number | null;
  }

  const link = await new Promise<string>((resolve, reject) => {
    child.stdout.setEncoding('utf8').on('data', (text) => {
      const found = /https?:\S+(?=\s)/.exec((stdout += text));
      if (found) resolve(found[0]);
    });
    void exited.then(([code]) => reject(new Error(`serve exited with ${code}: ${stderr}`)));
  }).catch(async (error) => {
    await stop();
    throw error;
  });

  // With --url, the link is not where the server listens.
  const listening = /It listens on (\S+:\d+)/.exec(stdout)?.[1];
  const origin = listening ? `http://${listening}` : new URL(link).origin;
  return {
    /** With no path and no invite. */
    url: origin,
    /** As printed. */
    link,
    invite: new URL(link).searchParams.get('invite') ?? undefined,
    pid: child.pid!,
    printed: () => stdout,
    logs: () => stderr,
    /** The link that makes the first admin, if one was printed. */
    adminLink: /\S+#admin=\S+/.exec(stdout)?.[0],
    status: async () => (await fetch(`${origin}/api/status`)).json(),
    stop,
  };
}
