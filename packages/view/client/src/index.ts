export type {
  Cab,
  ChatLine,
  ClientEntity,
  Input,
  LinkStats,
  Session,
  SessionEvents,
  SessionOptions,
  WorldInfo,
} from './session-types.ts';
export type { AssetLibrary } from './assets/library.ts';
export type { ActionKey, ChatChannel, Completions, Effect, Ui, UiItem, View } from './ui-types.ts';
export { download } from './assets/download.ts';
export { openAssets } from './assets/records.ts';
export { downloadPacked, readShelf } from './assets/shelf.ts';
export type { Sources } from './sources.ts';
export { openSource } from './world-info.ts';
export { fetchImage } from './assets/images.ts';
export { type AssetImage, IMAGE_SIZES, type ImageRequest } from '@portalspace/protocol';
export { type Bot, type BotEvents, type BotOptions, connect } from './bot.ts';
export { type Glimpse, readGlimpse } from './glimpse.ts';
export { Replica } from './replica.ts';
export { openSession } from './session.ts';
export { baseUrlOf, ConnectError, openSocket, type WorldSocket } from './socket.ts';
export { LoadBot } from './load-bot.ts';
export { pairTicks } from './pairing.ts';
export type { Channel, ChannelListener, Transport } from './transport.ts';
export { startTicker } from './ticker.ts';
export { fetchModel, libraryOfModel } from './assets/models.ts';
export { chunksKeyOf } from './world-info.ts';
