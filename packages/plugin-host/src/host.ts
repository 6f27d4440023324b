import { API_VERSION, type Plugin } from '@portalspace/sdk';
import type { Change, Simulation } from '@portalspace/sim';
import { CommandRegistry } from './command-registry.ts';
import { createContext, type HostParts } from './context.ts';
import { EntityRegistry } from './entity-registry.ts';
import { EventBus } from './event-bus.ts';
import { isPlayerHandle, type Tell } from './handles.ts';
import type { Logger } from './logger.ts';
import { PluginScope } from './scope.ts';

/** Runs the plugins of one world. Plugins are trusted: their mistakes are contained, but this is no sandbox. */
export class PluginHost {
  readonly #registry: EntityRegistry;
  readonly #parts: HostParts;
  readonly #scopes = new Map<string, PluginScope>();

  constructor(sim: Simulation, log: Logger, tell: Tell, storageOf: HostParts['storageOf']) {
    const events = new EventBus();
    this.#registry = new EntityRegistry(sim, events, tell);
    this.#parts = { log, events, entities: this.#registry.entities, commands: new CommandRegistry(), storageOf };
  }

  /** Resolves with whether the plugin is running. One that fails is logged, and leaves nothing behind. */
  async enable(plugin: Plugin): Promise<boolean> {
    const scope = new PluginScope(plugin.name, this.#parts.log);
    try {
      if (this.#scopes.has(plugin.name)) throw new Error('Another plugin has that name.');
      if ((plugin.apiVersion as unknown) !== API_VERSION) {
        throw new Error(`Its apiVersion is ${String(plugin.apiVersion)}, and this server offers ${API_VERSION}.`);
      }
      await plugin.setup(createContext(scope, this.#parts));
      this.#scopes.set(plugin.name, scope);
      return true;
    } catch (error) {
      scope.report('setup', error);
      scope.dispose();
      return false;
    }
  }

  /** Tells the plugins of a change to the simulation. */
  follow(change: Change): void {
    this.#registry.follow(change);
  }

  runCommand(playerId: number, line: string): void {
    const player = this.#registry.entities.get(playerId);
    if (isPlayerHandle(player)) this.#parts.commands.run(player, line);
  }

  /** Unloads every plugin, the last loaded first. */
  dispose(): void {
    for (const scope of [...this.#scopes.values()].toReversed()) scope.dispose();
    this.#scopes.clear();
  }
}
