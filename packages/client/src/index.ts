export type {
  AssetLibrary,
  ChatLine,
  ClientEntity,
  Input,
  LinkStats,
  Session,
  SessionEvents,
  SessionOptions,
  WorldInfo,
} from './session-types.ts';
export { createHttpSource } from './assets/http-source.ts';
export { fetchImage } from './assets/images.ts';
export { type AssetImage, IMAGE_SIZES, type ImageRequest } from '@portalspace/protocol';
