import { check, type Instance, type Reporter } from '@portalspace/plugin-host';
import type { Engine } from './engine.ts';
import { schemaOfFields, secretsIn } from './fields/fields.ts';
import { readPlace } from './world/places.ts';

/** `ctx.settings`. Throws unless the operator's fit the plugin's fields. From now on, the log leaves out its secrets. */
export function readSettings(engine: Engine, reporter: Reporter, { candidate }: Instance, given: object): unknown {
  const fields = candidate.plugin.settings ?? {};
  const schema = schemaOfFields(fields, (where) => readPlace(engine, where));
  const settings = check(schema, given, 'settings');
  // With its defaults, a script could blank whatever it liked out of the log.
  const hidden = candidate.sandboxed ? given : settings;
  for (const secret of secretsIn({ type: 'group', of: fields }, hidden)) reporter.addSecret(secret);
  return Object.freeze(settings);
}
