import { SOURCES } from '@portalspace/catalog';
import { type Bot, type BotOptions, connect as connectWith } from '@portalspace/client';

export {
  type ActionKey,
  type Bot,
  type BotEvents,
  type BotOptions,
  type Channel,
  type ChannelListener,
  type ChatLine,
  type ClientEntity,
  type Completions,
  ConnectError,
  type Effect,
  type Input,
  type Transport,
  type Ui,
  type UiItem,
} from '@portalspace/client';

/** Resolves once the bot stands in the world. Rejects with a `ConnectError` if it is refused. */
export function connect(address: string, options: BotOptions): Promise<Bot> {
  return connectWith(address, options, SOURCES);
}
