import { checkKey, dependenciesOf, type Owner, type Registry } from '@portalspace/plugin-host';
import type { ServiceKey, Services } from '@portalspace/sdk';

const nameOf = (key: ServiceKey<unknown>): string => checkKey(key, 'service', 'defineService');

/** Only a declared dependency's can be had, since only then does its reload restart whoever holds on to it. */
export function createServices(registry: Registry<unknown>, owner: Owner): Services {
  const { plugin } = owner;
  function find<Service>(key: ServiceKey<Service>): Service | undefined {
    const found = registry.get(nameOf(key), plugin);
    const provider = found?.owner.plugin ?? plugin;
    const { candidate } = plugin;
    if (provider === plugin || candidate.isConsole || dependenciesOf(candidate.plugin).includes(provider.name))
      return found?.item as Service | undefined;
    throw new Error(`The service ${key.name} belongs to ${provider.name}. Name that plugin in "dependencies".`);
  }
  return {
    provide: (key, service) => void registry.add(owner, nameOf(key), service),
    find,
    get(key) {
      const service = find(key);
      if (service !== undefined) return service;
      throw new Error(`Nobody provides the service ${key.name}. Name its plugin in "dependencies".`);
    },
  };
}
