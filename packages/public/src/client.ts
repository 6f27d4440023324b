export {
  type Bot,
  type BotEvents,
  type BotOptions,
  type ChatLine,
  type ClientEntity,
  connect,
  ConnectError,
  type Input,
} from '@portalspace/client';
