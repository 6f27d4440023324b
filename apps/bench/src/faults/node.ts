import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { Relay } from '../../../../tests/support/relay.ts';

export const BIN = fileURLToPath(new URL('../../../../bin/portalspace.mjs', import.meta.url));
export const GAME = fileURLToPath(new URL('game/portalspace.yaml', import.meta.url));

/** One machine of the cluster: the built `serve` with one edge, and cables of its own to the database and the broker. */
export class ClusterNode {
  readonly name: string;
  readonly cables: { database: Relay; broker: Relay };
  /** Absent until it has started. */
  url: string | undefined;
  edgePid: number | undefined;
  /** How it ended, if nobody had told it to. */
  readonly crashes: string[] = [];
  readonly #folder: string;
  #child: ChildProcess | undefined;

  constructor(name: string, folder: string, cables: ClusterNode['cables']) {
    this.name = name;
    this.cables = cables;
    this.#folder = folder;
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  get isUp(): boolean {
    return this.url !== undefined && this.edgePid !== undefined;
  }

  /** Its log goes to a file in the folder. */
  start(): void {
    const { database, broker } = this.cables;
    const flags = ['--config', GAME, '--data', join(this.#folder, this.name), '--port', '0', '--edges', '1'];
    const args = [BIN, 'serve', ...flags, '--database', database.url, '--nats', broker.url];
    const child = (this.#child = spawn(process.execPath, args, {
      cwd: this.#folder,
      stdio: ['ignore', 'pipe', 'pipe'],
    }));
    const abandon = (): void => void child.kill('SIGKILL');
    process.on('exit', abandon);
    let lastLine = '';
    createInterface(child.stdout).on('line', (line) => {
      if (this.#child === child) this.url ??= /http:\/\/[^/\s]+/.exec(line)?.[0];
    });
    createInterface(child.stderr).on('line', (line) => {
      appendFileSync(join(this.#folder, `${this.name}.log`), `${(lastLine = line)}\n`);
      const edgePid = /"edgePid":(\d+)/.exec(line)?.[1];
      if (edgePid && this.#child === child) this.edgePid = Number(edgePid);
    });
    child.on('exit', (code, signal) => {
      process.off('exit', abandon);
      if (this.#child !== child) return;
      this.crashes.push(`${this.name} ended with ${code ?? signal}: ${lastLine}`);
      this.#forget();
      this.start();
    });
  }

  signal(signal: 'SIGSTOP' | 'SIGCONT'): void {
    this.#child?.kill(signal);
  }

  async end(signal: 'SIGKILL' | 'SIGTERM'): Promise<void> {
    const child = this.#child;
    this.#forget();
    if (child?.kill(signal)) await once(child, 'exit');
  }

  #forget(): void {
    this.#child = this.url = this.edgePid = undefined;
  }
}
