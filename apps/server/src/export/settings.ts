import type { PluginSettings } from '@portalspace/catalog/settings';
import type { Fields, Plugin } from '@portalspace/sdk';
import { warn } from '../commands/output.ts';

/** The required fields that could hold a secret, and have no value. */
function missingIn(fields: Fields, values: object): string[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const value = (values as Record<string, unknown>)[name];
    if (typeof field === 'string') return field === 'text' && value === undefined ? [name] : [];
    if (field.type === 'group')
      return value instanceof Object ? missingIn(field.of, value).map((inner) => `${name}.${inner}`) : [];
    const isRequired = field.default === undefined && !field.optional;
    return isRequired && value === undefined && (field.type === 'text' || field.type === 'list') ? [name] : [];
  });
}

/** In the site, such a plugin would fail with a line in the browser's console and no more. */
export function warnOfMissingSettings(plugins: readonly Plugin[], shared: PluginSettings): void {
  for (const { name, settings = {} } of plugins) {
    const values = shared[name];
    const missing = values === false ? [] : missingIn(settings, values ?? {});
    if (missing.length > 0)
      warn(
        `The plugin ${name} will not start in the exported game, which lacks its required ${missing.join(' and ')}. ` +
          'Make that setting optional, or set the plugin to false in plugin-settings.',
      );
  }
}
