import {
  type ClientMessage,
  clientFrames,
  PROTOCOL_VERSION,
  serverFrames,
  type ServerMessage,
  SOCKET_PATH,
} from '@portalspace/protocol';
import { pairTicks } from './pairing.ts';

/** Why a connection was refused or has ended. `code` is stable, and the message is fit to show to a player. */
export class ConnectError extends Error {
  override readonly name = 'ConnectError';
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export interface SocketHandlers {
  /** If this throws, the connection ends as `malformed`. */
  onFrame(messages: ServerMessage[], bytes: number): void;
  /** Called once, unless our side ended it. */
  onEnd(reason: ConnectError): void;
}

export interface WorldSocket {
  send(messages: readonly ClientMessage[]): void;
  /** Leaves the world. */
  close(): Promise<void>;
  /** Gives up on a dead link without leaving, so that the avatar waits. */
  abandon(): void;
}

export type Greeting = Partial<Pick<ClientMessage<'hello'>, 'name' | 'invite' | 'token' | 'loads'>>;

const CLOSE_LEAVING = 1000;
const CLOSE_ABANDONING = 4000;
const CLOSE_WAIT_MS = 2000;

/** The folder that a server's address names. A page's own URL, with its query, names the same one. */
export function baseUrlOf(address: string): URL {
  const url = URL.canParse(address) ? new URL(address.replace(/^ws/i, 'http')) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new ConnectError('bad_url', `"${address}" is not a server's address, such as http://127.0.0.1:8080.`);
  }
  return new URL(/\/$|\.html$/.test(url.pathname) ? '.' : `${url.pathname}/`, url);
}

/** Node 20 has no WebSocket of its own. */
async function findWebSocket(): Promise<typeof WebSocket> {
  return globalThis.WebSocket ?? ((await import('ws')).default as unknown as typeof WebSocket);
}

/** Connects and says hello. Whether the server accepts shows in the handlers. */
export async function openSocket(
  base: URL,
  { name, invite, token, loads }: Greeting,
  handlers: SocketHandlers,
): Promise<WorldSocket> {
  const socket = new (await findWebSocket())(new URL(SOCKET_PATH, base).href.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  let reason = new ConnectError('unreachable', `No Portalspace server answered at ${base.href}.`);
  let ended = false;
  const closed = new Promise((resolve) => socket.addEventListener('close', resolve));

  const send = pairTicks((messages) => {
    if (socket.readyState === socket.OPEN) socket.send(clientFrames.encode(messages) as Uint8Array<ArrayBuffer>);
  });

  function hangUp(code: number): void {
    ended = true;
    socket.close(code);
  }

  function fail(error: ConnectError): void {
    if (ended) return;
    hangUp(CLOSE_ABANDONING);
    handlers.onEnd(error);
  }

  function receive(frame: Uint8Array): void {
    const decoded = serverFrames.decode(frame);
    if (!decoded.ok) return fail(new ConnectError(decoded.code, decoded.message));
    try {
      handlers.onFrame(decoded.messages, frame.length);
    } catch (error) {
      return fail(new ConnectError('malformed', `The server sent something that makes no sense: ${String(error)}`));
    }
    for (const message of decoded.messages)
      if (message.type === 'goodbye') fail(new ConnectError(message.code, message.message));
  }

  socket.addEventListener('open', () => {
    reason = new ConnectError('dropped', 'The connection to the server was lost.');
    send([{ type: 'hello', version: PROTOCOL_VERSION, name, invite, token, loads }]);
  });
  socket.addEventListener('message', ({ data }) => ended || receive(new Uint8Array(data as ArrayBuffer)));
  socket.addEventListener('error', () => fail(reason));
  socket.addEventListener('close', () => fail(reason));

  function abandon(): void {
    if (!ended) hangUp(CLOSE_ABANDONING);
    (socket as { terminate?(): void }).terminate?.(); // ws would keep the process alive, waiting for an answer
  }

  return {
    send,
    abandon,
    async close() {
      if (!ended) hangUp(CLOSE_LEAVING);
      let timer: ReturnType<typeof setTimeout> | undefined;
      await Promise.race([closed, new Promise((resolve) => (timer = setTimeout(resolve, CLOSE_WAIT_MS)))]);
      clearTimeout(timer);
      abandon();
    },
  };
}
