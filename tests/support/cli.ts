import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../../bin/portalspace.mjs', import.meta.url));

export interface CliOptions {
  /** Another copy of the bin than this checkout's. */
  bin?: string;
  env?: Record<string, string>;
  cwd?: string;
}

/** Starts the built bin. The developer's own PORTALSPACE_ settings do not reach it, but for the number of edges. */
export function startCli(args: string[], { bin = BIN, env, cwd }: CliOptions = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^PORTALSPACE_(?!EDGES$)/.test(name));
  return spawn(process.execPath, [bin, ...args], { cwd, env: { ...Object.fromEntries(inherited), ...env } });
}

/** Runs the built bin to its end. */
export async function runCli(args: string[], options: CliOptions & { input?: string | Uint8Array } = {}) {
  const child = startCli(args, options);
  // A refusal may come before the input is read.
  child.stdin.on('error', () => {}).end(options.input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code: code as number | null, stdout, stderr };
}

/** Runs a command that must succeed, and parses what it prints. */
export async function runCliForJson(args: string[], options?: CliOptions) {
  const { code, stdout, stderr } = await runCli(args, options);
  if (code !== 0) throw new Error(`portalspace ${args.join(' ')} exited with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
