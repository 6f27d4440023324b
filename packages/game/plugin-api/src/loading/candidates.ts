import { dirname } from 'node:path';
import { type Candidate, check, dependenciesOf, framesOf, handler } from '@portalspace/plugin-host';
import { API_VERSION, DEFINED_AT, type Plugin } from '@portalspace/sdk';
import { z } from 'zod';

const pluginName = z.string().regex(/^[^\p{Cc}/\\]{1,64}$/u, 'expected up to 64 characters, with no slash');

const pluginSchema = z.object({
  name: pluginName,
  dependencies: z.array(pluginName).optional(),
  optionalDependencies: z.array(pluginName).optional(),
  settings: z.record(z.string(), z.unknown()).optional(),
  setup: handler,
});

/** Throws unless this is a plugin that this server can run. */
export function checkPlugin(plugin: Plugin): void {
  check(pluginSchema, plugin, 'plugin');
  const version: unknown = plugin.apiVersion;
  if (version !== API_VERSION)
    throw new Error(
      `its apiVersion is ${JSON.stringify(version) ?? 'missing'}, and this server offers ${API_VERSION}.`,
    );
}

/** For a plugin that was imported: its files are beside the one that called `definePlugin`. */
export function candidateOf(plugin: Plugin): Candidate {
  if (typeof plugin?.folder === 'string') return { plugin, folder: plugin.folder };
  const file = framesOf((plugin as { [DEFINED_AT]?: string } | undefined)?.[DEFINED_AT]).at(1)?.file;
  return file === undefined ? { plugin } : { plugin, folder: dirname(file) };
}

/** Each after its dependencies, and otherwise as given. `loops` describes, by name, those that depend on themselves. */
export function orderByDependencies(byName: ReadonlyMap<string, Candidate>): {
  order: string[];
  loops: Map<string, string>;
} {
  const order = new Set<string>();
  const loops = new Map<string, string>();
  function visit(name: string, path: string[]): void {
    const candidate = byName.get(name);
    if (!candidate || order.has(name)) return;
    if (path.includes(name)) {
      const loop = path.slice(path.indexOf(name));
      for (const member of loop) loops.set(member, [...loop, name].join(' needs '));
      return;
    }
    for (const dependency of dependenciesOf(candidate.plugin)) visit(dependency, [...path, name]);
    order.add(name);
  }
  for (const name of byName.keys()) visit(name, []);
  return { order: [...order], loops };
}
