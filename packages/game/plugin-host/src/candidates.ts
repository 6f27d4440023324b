import { API_VERSION, type Plugin } from '@portalspace/sdk';
import { z } from 'zod';
import { check, handler } from './checks.ts';
import { type Candidate, dependenciesOf } from './instance.ts';
import type { Script, ScriptEngine } from './script-engine.ts';

/** A plugin that the embedding program has imported. A built-in one is `replaceable`. */
export type Imported = Pick<Candidate, 'plugin' | 'replaceable' | 'isConsole'>;

const pluginName = z.string().regex(/^[^\p{Cc}/\\]{1,64}$/u, 'expected up to 64 characters, with no slash');

const pluginSchema = z.object({
  name: pluginName,
  dependencies: z.array(pluginName).optional(),
  optionalDependencies: z.array(pluginName).optional(),
  settings: z.record(z.string(), z.unknown()).optional(),
  migrations: z.array(z.strictObject({ world: handler, player: handler, game: handler }).partial()).optional(),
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

/** Has the right engine load a plugin. */
export function loadCandidate(engines: readonly ScriptEngine[], offer: Script | Imported): Candidate {
  if ('language' in offer) {
    const engine = engines.find(({ language }) => language === offer.language);
    if (!engine) throw new Error(`this world has no script engine for ${offer.language}.`);
    return { ...engine.load(offer), engine };
  }
  const { plugin, replaceable } = offer;
  const engine = engines.find(({ adopt }) => adopt !== undefined);
  if (!engine?.adopt) throw new Error('this world has no script engine for imported plugins.');
  if (offer.isConsole) return { ...offer, folder: plugin.folder, engine };
  // What lies beside a built-in plugin's code is the server's, and not the plugin's.
  return {
    ...(replaceable ? { plugin, folder: plugin.folder } : engine.adopt(Object(plugin) as Plugin)),
    plugin,
    engine,
    replaceable,
  };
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
