import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect as connectTcp } from 'node:net';
import { type ClientMessage, clientFrames, PROTOCOL_VERSION, serverFrames } from '@portalspace/protocol';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { FIXTURE } from '../support/fixture.ts';
import { type ServerOptions, startServer, type TestServer } from '../support/server.ts';

export const METRICS_TOKEN = 'a-token-for-metrics';

export const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

/** A public server on the fixture, with its metrics on. */
export function startOpenServer({ args = [], ...options }: ServerOptions = {}) {
  return startServer({ dats: FIXTURE, args: ['--public', '--metrics-token', METRICS_TOKEN, ...args], ...options });
}

/** One such server for the file or the `describe`. Its fields are there once a test runs. */
export function useServer(...args: string[]) {
  const server = {} as TestServer;
  beforeAll(async () => void Object.assign(server, await startOpenServer({ args })));
  afterAll(() => server.stop());
  return server;
}

/** One line of /metrics, such as `refusals_total{code="flooding"}`. */
export async function metric({ url }: TestServer, name: string) {
  const response = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${METRICS_TOKEN}` } });
  const line = (await response.text()).split('\n').find((each) => each.startsWith(`portalspace_${name} `));
  return line === undefined ? undefined : Number(line.split(' ').at(-1));
}

/** A socket that does only what the test tells it to. Rejects if the upgrade is refused. */
export async function openRaw({ url }: TestServer, headers: Record<string, string> = {}, path = '/socket') {
  const socket = new WebSocket(url + path, { headers });
  onTestFinished(() => socket.terminate());
  const welcome = new Promise((resolve) => socket.once('message', resolve));
  let goodbye: string | undefined;
  socket.on('message', (data: Buffer) => {
    const decoded = serverFrames.decode(data);
    for (const message of decoded.ok ? decoded.messages : []) if (message.type === 'goodbye') goodbye = message.code;
  });
  /** Resolves with the goodbye's code, or with the close code if there was none. */
  const ended = new Promise((resolve) => socket.on('close', (code) => resolve(goodbye ?? code)));
  await once(socket, 'open');
  const send = (...messages: ClientMessage[]) => socket.send(clientFrames.encode(messages));

  /** Resolves with `welcome`, or with the code of the refusal. */
  async function hello(name?: string) {
    send({ type: 'hello', version: PROTOCOL_VERSION, name } as ClientMessage);
    await welcome;
    return goodbye ?? 'welcome';
  }
  return { socket, send, hello, ended };
}

/** A TCP connection that sends this much and no more. */
export async function openTcp({ url }: TestServer, sent = '') {
  const socket = connectTcp(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  const ended = new Promise((resolve) => socket.resume().on('close', resolve));
  await once(socket, 'connect');
  socket.write(sent);
  return { socket, ended };
}

const MANUAL = readFileSync(new URL('../../docs/hosting.md', import.meta.url), 'utf8');

/** The manual's first block of code in this language. */
export const codeBlock = (language: string) => MANUAL.split(`\`\`\`${language}\n`)[1].split('```')[0];

/** The cells of the first table after one of the manual's headings. */
export function tableUnder(heading: string) {
  const [table] = /(^\|.*\n)+/m.exec(MANUAL.split(`# ${heading}\n`)[1])!;
  const rows = table.trim().split('\n').slice(2);
  return rows.map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}
