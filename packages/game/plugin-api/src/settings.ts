import { check, type Reporter } from '@portalspace/plugin-host';
import type { Plugin } from '@portalspace/sdk';
import type { Engine } from './engine.ts';
import { schemaOfFields, secretsIn } from './fields/fields.ts';
import { readPlace } from './world/places.ts';

/** `ctx.settings`. Throws unless the operator's fit the plugin's fields. From now on, the log leaves out its secrets. */
export function readSettings(engine: Engine, reporter: Reporter, plugin: Plugin, given: object): unknown {
  const fields = plugin.settings ?? {};
  const schema = schemaOfFields(fields, (where) => readPlace(engine, where));
  const settings = check(schema, given, 'settings');
  for (const secret of secretsIn({ type: 'group', of: fields }, settings)) reporter.addSecret(secret);
  return Object.freeze(settings);
}
