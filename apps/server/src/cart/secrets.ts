// Keeping an operator's secrets out of a cart.
import { readFile } from 'node:fs/promises';
import type { PluginSettings } from '@portalspace/catalog/settings';
import { RIGHTS_KEY } from '@portalspace/plugin-host';
import type { Field, Plugin } from '@portalspace/sdk';
import { secretsIn } from '@portalspace/store/address';
import type { Settings } from '../serve/settings.ts';
import type { Packing } from './packing.ts';

/** For settings whose plugin forgot to mark them. */
const SECRET_NAME = /secret|token|passw(?:or)?d|passphrase|credential|webhook|(?:api|private|access|auth)[-_]?key/i;
const ADDRESS_WITH_PASSWORD = /:\/\/[^/\s@]*:[^/\s@]+@/;
/** Shorter text turns up in any file by chance. */
const SEARCHED_LENGTH_MIN = 8;
/** Where someone might have typed a secret. */
const TEXT_FILE = /\.(?:[cm]?[jt]s|lua|fnl|json|ya?ml|toml|ini|conf|txt|md|csv|ink|html?|gltf|svg)$|\/[^./]*$/i;

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Every piece of text in it. YAML reads a token of digits as a number. */
function textsIn(value: unknown): string[] {
  if (typeof value === 'object') return Object.values(value ?? {}).flatMap(textsIn);
  return typeof value === 'string' || typeof value === 'number' ? [String(value)] : [];
}

/** A copy of a setting's value without its secrets, which are passed to `found`. */
function withoutSecrets(
  given: Field | undefined,
  value: unknown,
  path: string,
  found: (path: string, value: unknown) => void,
): unknown {
  const field = typeof given === 'string' ? { type: given } : given;
  if (field?.type === 'group' && 'of' in field && isMap(value)) {
    const members = Object.entries(value).map(([key, member]): [string, unknown] => [
      key,
      withoutSecrets(field.of[key], member, `${path}.${key}`, found),
    ]);
    return Object.fromEntries(members.filter(([, member]) => member !== undefined));
  }
  if (field?.type === 'list' && 'of' in field && Array.isArray(value)) {
    const items = value.map((item) => withoutSecrets(field.of, item, path, found));
    return items.includes(undefined) ? undefined : items;
  }
  const marked = field && 'secret' in field ? field.secret : undefined;
  const looksSecret = SECRET_NAME.test(path.slice(path.indexOf('.'))) || ADDRESS_WITH_PASSWORD.test(String(value));
  if (field && !(field.type === 'text' && (marked ?? looksSecret))) return value;
  found(path, value);
  return undefined;
}

/** What may be shared of the plugins' settings, and the text that may not. */
export function separateSecrets(
  packing: Packing,
  settings: PluginSettings,
  plugins: readonly Plugin[],
): { shared: PluginSettings; secrets: string[] } {
  const shared: PluginSettings = {};
  const secrets: string[] = [];
  const paths = new Set<string>();
  for (const [name, values] of Object.entries(settings)) {
    const plugin = plugins.findLast((other) => other.name === name);
    if (values === false) shared[name] = false;
    else if (!plugin) packing.leaveOut(`The section ${name} of plugin-settings`, 'no plugin has that name');
    else {
      const { [RIGHTS_KEY]: rights, ...own } = values;
      const isScripts = rights !== undefined && !plugin.settings?.[RIGHTS_KEY];
      const kept = withoutSecrets(
        { type: 'group', of: plugin.settings ?? {} },
        isScripts ? own : values,
        name,
        (path, value) => {
          paths.add(path);
          secrets.push(...textsIn(value));
        },
      ) as Record<string, unknown>;
      shared[name] = isScripts ? { ...kept, [RIGHTS_KEY]: rights } : kept;
    }
  }
  for (const path of paths)
    packing.leaveOut(`The setting ${path}`, 'it may be a secret. Only the host of a server can give it');
  return { shared, secrets };
}

/** Refuses if a secret of the settings was also typed into a file, such as a plugin. */
export async function refuseCopiedSecrets(
  packing: Packing,
  settings: Settings,
  ofPlugins: readonly string[],
): Promise<void> {
  const { invite = '', metricsToken = '', database, nats } = settings;
  const addresses = [database ?? [], nats ?? []].flat();
  const secrets = [...ofPlugins, invite, metricsToken, ...addresses.flatMap(secretsIn)];
  const searched = secrets.filter((secret) => secret.length >= SEARCHED_LENGTH_MIN);
  if (searched.length === 0) return;
  for (const [path, content] of packing.contents) {
    if (!TEXT_FILE.test(path)) continue;
    const bytes = typeof content === 'string' ? await readFile(content) : content;
    if (searched.some((secret) => bytes.includes(secret)))
      throw packing.refusal(
        `${path} holds the invite, the metrics token, a service's password or a plugin's secret setting. ` +
          'Take it out of the file, or change the secret.',
      );
  }
}
