import { join as joinPath } from 'node:path';
import { type connect, openSession } from '@portalspace/client';
import { PROTOCOL_VERSION, serverFrames, TOKEN_HEADER } from '@portalspace/protocol';
import Sqlite from 'libsql';
import { expect, onTestFinished } from 'vitest';
import { openRaw } from '../hosting/support.ts';
import { runCli } from '../support/cli.ts';
import { FIXTURE } from '../support/fixture.ts';
import { type ServerOptions, startServer, type TestServer } from '../support/server.ts';

type BotOptions = Parameters<typeof connect>[1];

/** Without prediction, which would have each of them load the land. */
const enter = (server: TestServer, options: BotOptions) => openSession(server.url, { ...options, predict: false });

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 60_000, interval: 20 });

/** A server on the fixture that stops when the running test ends. */
export async function serve(options: ServerOptions) {
  const server = await startServer({ dats: FIXTURE, ...options });
  onTestFinished(async () => {
    await server.stop('SIGKILL');
  });
  return server;
}

/** A bot that keeps what it hears, and leaves when the running test ends. */
export async function join(server: TestServer, options: BotOptions) {
  const bot = await enter(server, { invite: server.invite, ...options });
  onTestFinished(() => bot.close());
  const heard: string[] = [];
  bot.on('chat', ({ text }) => heard.push(text));
  const ended = new Promise<{ code: string; message: string }>((resolve) => bot.on('closed', resolve));
  /** Says a line, and resolves with the first line after it that holds `wanted`. Plugins may say others meanwhile. */
  async function ask(line: string, wanted: string) {
    const before = heard.length;
    bot.say(line);
    await eventually(() => heard.slice(before).join('\n')).toContain(wanted);
    return heard.slice(before).find((text) => text.includes(wanted))!;
  }
  return { bot, token: bot.token, heard, ended, ask };
}

/** Resolves with the code with which the server refuses, or with `welcome`. It gives no invite of its own. */
export function verdictOn(server: TestServer, options: BotOptions) {
  return enter(server, options).then(
    (bot) => bot.close().then(() => 'welcome'),
    ({ code }) => code,
  );
}

/** The headers of a browser that has opened the page for the first time. */
export async function newBrowser({ url }: TestServer) {
  const page = await fetch(url, { method: 'HEAD' });
  return { cookie: page.headers.get('set-cookie')!.split(';')[0] };
}

/** Says hello with these headers, and stays connected. */
export async function knock(server: TestServer, hello: BotOptions, headers: Record<string, string>) {
  const { socket, send, ended } = await openRaw(server, headers);
  send({ type: 'hello', version: PROTOCOL_VERSION, ...hello } as never);
  const decoded = serverFrames.decode(await new Promise((resolve) => socket.once('message', resolve)));
  const [first] = decoded.ok ? decoded.messages : [];
  if (first.type === 'welcome') return { verdict: 'welcome', token: first.token, ended };
  return { verdict: await ended, token: undefined, ended };
}

/** Runs one statement on a data folder's store. */
export function inStore(data: string, sql: string) {
  const db = new Sqlite(joinPath(data, 'portalspace.db'));
  try {
    return db.prepare(sql).all() as Record<string, string | number>[];
  } finally {
    db.close();
  }
}

/** A route under /api: a POST if there is a body. */
export async function api({ url }: TestServer, path: string, body?: object, token?: string) {
  const response = await fetch(`${url}/api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { ...(body && { 'content-type': 'application/json' }), ...(token && { [TOKEN_HEADER]: token }) },
    body: body && JSON.stringify(body),
  });
  return { status: response.status, ...(await response.json()) };
}

export const secretIn = (link: string) => /#[\w-]+=(\S+)/.exec(link)![1];

export async function joinAsAdmin(server: TestServer, name: string) {
  const admin = await join(server, { name });
  await api(server, 'account/admin-link', { secret: secretIn(server.adminLink!) }, admin.token);
  await eventually(() => admin.heard).toContain('Your role is now admin.');
  return admin;
}

/** Runs a command that must succeed on a data folder, and resolves with what it prints. */
export async function command(data: string, ...args: string[]) {
  const { code, stdout, stderr } = await runCli([...args, '--data', data]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return stdout;
}

/** Runs a command that must be refused, and resolves with its one line. */
export async function refusalOf(data: string, ...args: string[]) {
  const { code, stderr } = await runCli([...args, '--data', data]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/^error: .*\n$/) });
  return stderr;
}
