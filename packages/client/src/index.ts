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
