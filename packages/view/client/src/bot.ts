import type { ChatLine, ClientEntity, Input, Interaction } from './session-types.ts';
import { LiveSession } from './session.ts';
import { ConnectError } from './socket.ts';
import type { Sources } from './sources.ts';
import type { Transport } from './transport.ts';
import type { Effect, Ui } from './ui-types.ts';

export interface BotOptions {
  /** Needed unless there is a token. */
  name?: string;
  /** For an invite-only server. One in the address is used too. */
  invite?: string;
  /** An earlier bot's, to be the same player again. */
  token?: string;
  /** Whether to come back by itself after a dropped link. Default false. */
  reconnect?: boolean;
  /** How the server is reached. The default is a WebSocket and the global `fetch`. */
  transport?: Transport;
}

export interface BotEvents {
  /** Chat, and whatever a plugin tells this player. */
  chat: ChatLine;
  /** What plugins show has changed. */
  ui: Ui;
  /** Particles, a sound, a floating text and the like. */
  effect: Effect;
  /** The bot is in another world, whose id this gives. `me`, `entities` and `ui` are all that world's. */
  travelled: { world: string };
  /** The connection has ended for good, other than by `close`. */
  closed: { code: string; message: string };
}

/** A player driven by code. */
export interface Bot extends Interaction {
  /** Keep it secret: whoever has it is this player. */
  readonly token: string;
  /** The id of the world that it is in, such as `lobby`, or `arena#3` for an instance. */
  readonly world: string;
  /** As predicted, so it answers input at once. */
  readonly me: ClientEntity;
  /** Everyone in sight, `me` included, as interpolated. */
  readonly entities: ReadonlyMap<number, ClientEntity>;
  /** Held until the next call. */
  setInput(input: Input): void;
  /** Chat, or a command if it starts with a slash. With a `channel` from `ui.channels`, it is chat for that channel. */
  say(text: string, options?: { channel?: string }): void;
  /** Returns a function that unsubscribes. Chat that came before the first listener is delivered to it. */
  on<Name extends keyof BotEvents>(event: Name, listener: (detail: BotEvents[Name]) => void): () => void;
  close(): Promise<void>;
}

class BotSession extends LiveSession {
  get world(): string {
    return this.worldInfo.id;
  }
}

/** Resolves once the bot stands in the world. Rejects with a `ConnectError` if it is refused. */
export async function connect(
  address: string,
  { name, invite, token, reconnect, transport }: BotOptions,
  sources: Sources,
): Promise<Bot> {
  if (name === undefined && token === undefined) throw new ConnectError('bad_name', 'A bot needs a name or a token.');
  const session = new BotSession(address, {
    name,
    invite,
    token,
    reconnect,
    transport,
    sources,
    followsRevisions: true,
  });
  await session.entered;
  // Indoors, the first load shows whether the land outside is needed too.
  await session.survey();
  await session.survey();
  return session as Bot;
}
