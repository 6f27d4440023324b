import type { Entity, EventMap, Log, PluginContext, PluginStorage } from '@portalspace/sdk';
import type { CommandRegistry } from './command-registry.ts';
import type { EventBus } from './event-bus.ts';
import type { Logger } from './logger.ts';
import type { PluginScope } from './scope.ts';

export interface HostParts {
  log: Logger;
  events: EventBus;
  entities: ReadonlyMap<number, Entity>;
  commands: CommandRegistry;
  storageOf(plugin: string): PluginStorage;
}

export function createContext(
  scope: PluginScope,
  { log, events, entities, commands, storageOf }: HostParts,
): PluginContext {
  const logAt = (level: keyof Log) => (message: unknown) => log[level]({ plugin: scope.name }, String(message));

  function on<Name extends keyof EventMap>(name: Name, handler: (event: EventMap[Name]) => unknown): () => void {
    const listener = (event: EventMap[Name]): void => scope.contain(name, () => handler(event));
    const unsubscribe = scope.own(() => events.on(name, listener));
    if (name === 'entitySpawned') for (const entity of entities.values()) listener(entity as EventMap[Name]);
    return unsubscribe;
  }

  return {
    log: { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') },
    entities: {
      get count() {
        return entities.size;
      },
      all: () => entities.values(),
      get: (id) => entities.get(id),
    },
    events: { on },
    commands: { add: (name, definition) => scope.own(() => commands.add(scope, name, definition)) },
    storage: storageOf(scope.name),
    onDispose: (callback) => void scope.own(() => callback),
  };
}
