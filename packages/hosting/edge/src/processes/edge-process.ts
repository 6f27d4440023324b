import { type ChildProcess, fork, type SendHandle } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Logger } from '@portalspace/common';
import type { Client } from '../client.ts';
import type { OwnerParts, RemoteLink } from '../stream/ends.ts';
import { OwnerEnd } from '../stream/owner-end.ts';
import type { EdgeStatus, Traffic } from '../traffic.ts';
import { createPipeChannel } from './pipe-channel.ts';
import { CHANNEL_FD, type Offer, type Report } from './reports.ts';

export interface EdgeProcessParts {
  script: URL;
  traffic: Traffic;
  log: Logger;
  /** It can be offered a socket. */
  onFree(): void;
  /** It ended before it took this client's socket. */
  giveBack(client: Client): void;
}

/** How often `check` is called. Times are counted in checks, so that a pause of the server itself is not held against an edge. */
export const CHECK_PERIOD_MS = 100;
const SILENT_CHECKS_MAX = 4000 / CHECK_PERIOD_MS;
const STARTING_CHECKS_MAX = 30_000 / CHECK_PERIOD_MS;
/** A socket that is never between frames for this long stays in the server. */
const MOVING_CHECKS_MAX = 10_000 / CHECK_PERIOD_MS;
const EXIT_WAIT_MS = 2000;

/** The server's side of one edge process. */
export class EdgeProcess {
  state: 'starting' | 'running' | 'stopping' | 'failed' = 'starting';
  readonly exited: Promise<void>;
  readonly #parts: EdgeProcessParts;
  readonly #child: ChildProcess;
  readonly #owner: OwnerEnd;
  /** Node passes one handle at a time. */
  #offered: Client | undefined;
  /** Both processes have these sockets, and the server still uses them. */
  readonly #moving = new Map<Client, { link: RemoteLink; checks: number }>();
  #silentChecks = 0;
  #load = 0;

  /** Throws if the system refuses another process outright. */
  constructor(parts: EdgeProcessParts) {
    const { script, log } = parts;
    this.#parts = parts;
    const child = fork(script, { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc', 'pipe'] });
    this.#child = child;
    this.exited = new Promise((resolve) => {
      child.on('error', ({ message }) => resolve(this.#fail(message)));
      child.on('exit', (code, signal) => resolve(this.#fail(`it ended with ${signal ?? `code ${code}`}`)));
    });
    if (child.pid === undefined) throw new Error('The system would not start another process.');
    child.on('message', (report: Report) => this.#hear(report));
    const pipe = child.stdio[CHANNEL_FD] as Socket;
    this.#owner = new OwnerEnd(createPipeChannel(pipe), { seat: (_, { link }) => this.#seat(link), log });
    log.info({ edgePid: child.pid }, 'An edge process has started');
  }

  get status(): EdgeStatus {
    return { pid: this.#child.pid!, connections: this.#owner.seats, load: this.#load };
  }

  get isFree(): boolean {
    return this.state === 'running' && !this.#offered;
  }

  offer(client: Client, stream: Socket): void {
    this.#offered = client;
    // A bare handle, since an edge that was sent the socket would start to read it at once.
    const { _handle: handle } = stream as unknown as { _handle: SendHandle };
    this.#child.send(
      { address: client.address } satisfies Offer,
      handle,
      (error) => error && this.#fail(error.message),
    );
  }

  check(): void {
    if (++this.#silentChecks > (this.state === 'starting' ? STARTING_CHECKS_MAX : SILENT_CHECKS_MAX))
      return this.#fail('it stopped answering');
    for (const client of this.#moving.keys()) this.#move(client);
  }

  /** Sockets that are still open drop. */
  async stop(): Promise<void> {
    if (this.state !== 'failed') this.state = 'stopping';
    this.#end();
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), EXIT_WAIT_MS);
    await this.exited;
    clearTimeout(timer);
  }

  #end(): void {
    this.#owner.close();
    if (this.#offered) this.#parts.giveBack(this.#offered);
    this.#offered = undefined;
  }

  #fail(reason: string): void {
    if (this.state === 'stopping' || this.state === 'failed' || this.#child.pid === undefined) return;
    const { traffic, log } = this.#parts;
    this.state = 'failed';
    traffic.edgeFailures++;
    log.error({ failedPid: this.#child.pid }, `An edge process was lost, since ${reason}. Its players can resume.`);
    this.#child.kill('SIGKILL');
    this.#end();
  }

  #hear({ bytesSent, bytesReceived, refusals, cpuSeconds, load }: Report): void {
    const { traffic, onFree } = this.#parts;
    traffic.socketBytesSent += bytesSent;
    traffic.socketBytesReceived += bytesReceived;
    traffic.edgeCpuSeconds += cpuSeconds;
    for (const refusal of refusals) traffic.refuse(...refusal);
    this.#silentChecks = 0;
    if (this.state !== 'starting') return void (this.#load += (load - this.#load) / 8);
    this.state = 'running';
    onFree();
  }

  /** The edge has the handle that was offered. */
  async #seat(link: RemoteLink): ReturnType<OwnerParts['seat']> {
    const client = this.#offered;
    if (!client) {
      link.release(undefined);
      return undefined;
    }
    this.#offered = undefined;
    this.#moving.set(client, { link, checks: 0 });
    this.#move(client);
    this.#parts.onFree();
    return {
      receive: (message) => client.receive(message),
      end: (how) => {
        if (client.relay) client.end(how);
        else if (this.#moving.delete(client)) this.#parts.giveBack(client);
      },
    };
  }

  #move(client: Client): void {
    const moving = this.#moving.get(client)!;
    if (!client.moveTo(moving.link)) {
      if (client.stream && ++moving.checks <= MOVING_CHECKS_MAX) return;
      moving.link.release(undefined);
    }
    this.#moving.delete(client);
  }
}
