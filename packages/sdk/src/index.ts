export type { Entities, Entity, EntityKind, Player, Position, Rotation } from './entities.ts';
export {
  API_VERSION,
  type CommandCall,
  type CommandDefinition,
  type Commands,
  definePlugin,
  type EventMap,
  type Events,
  type Log,
  type Plugin,
  type PluginContext,
} from './plugin.ts';
export type { PluginStorage, Values } from './storage.ts';
