import {
  type ClientMessage,
  clientFrames,
  PROTOCOL_VERSION,
  serverFrames,
  type ServerMessage,
  SOCKET_PATH,
} from '@portalspace/protocol';
import { pairTicks } from './pairing.ts';
import { type Transport, webTransport } from './transport.ts';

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

export type Greeting = Partial<Pick<ClientMessage<'hello'>, 'name' | 'invite' | 'token' | 'loads' | 'world'>>;

/** The folder that a server's address names. A page's own URL, with its query, names the same one. */
export function baseUrlOf(address: string): URL {
  const url = URL.canParse(address) ? new URL(address.replace(/^ws/i, 'http')) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new ConnectError('bad_url', `"${address}" is not a server's address, such as http://127.0.0.1:8080.`);
  }
  return new URL(/\/$|\.html$/.test(url.pathname) ? '.' : `${url.pathname}/`, url);
}

/** Connects and says hello. Whether the server accepts shows in the handlers. */
export async function openSocket(
  base: URL,
  { name, invite, token, loads, world }: Greeting,
  handlers: SocketHandlers,
  transport: Transport = webTransport,
): Promise<WorldSocket> {
  let reason = new ConnectError('unreachable', `No Portalspace server answered at ${base.href}.`);
  /** Set once the socket has ended, whichever side ended it. */
  let ending: Promise<void> | undefined;
  const send = pairTicks((messages) => channel.send(clientFrames.encode(messages)));
  const channel = await transport.open(new URL(SOCKET_PATH, base), {
    onOpen() {
      reason = new ConnectError('dropped', 'The connection to the server was lost.');
      send([{ type: 'hello', version: PROTOCOL_VERSION, name, invite, token, loads, world }]);
    },
    onFrame: receive,
    onClose: () => fail(reason),
  });

  function abandon(): void {
    if (ending) return;
    ending = Promise.resolve();
    channel.drop();
  }

  function fail(error: ConnectError): void {
    if (ending) return;
    abandon();
    handlers.onEnd(error);
  }

  function receive(frame: Uint8Array): void {
    if (ending) return;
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

  return { send, abandon, close: () => (ending ??= channel.leave()) };
}
