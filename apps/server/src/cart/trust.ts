import type { PluginSettings } from '@portalspace/catalog/settings';
import { Refusal } from '@portalspace/common';
import { GRANTS, type Limits, readRights, type Rights, RIGHTS_KEY } from '@portalspace/plugin-host';

/** Anything that a trusted plugin could be loaded from. */
const CODE = /\.(?:[cm]?[jt]sx?|node|wasm)$|(?:^|\/)package\.json$/i;
const NAMED_MAX = 3;

export const codeIn = (files: readonly string[]): string[] => files.filter((name) => CODE.test(name));

/** For a cart that was not given `--trust`. */
export function refuseCode(path: string, files: readonly string[]): void {
  const code = codeIn(files);
  if (code.length === 0) return;
  const more = code.length > NAMED_MAX ? ` and ${code.length - NAMED_MAX} more` : '';
  throw new Refusal(
    `${path} has plugins in TypeScript or JavaScript: ${code.slice(0, NAMED_MAX).join(', ')}${more}. They have no sandbox, and ` +
      'can do all that you can on this machine: read and change your files, use the network and start programs. ' +
      'If you trust whoever made the cart that far, add --trust. A cart is a ZIP file, so you can read it first.',
  );
}

/** What each script's `sandbox` setting asks for beyond what a stranger's cart may have. */
export function excessRightsIn(settings: PluginSettings): string[] {
  const usual = readRights(undefined).limits;
  return Object.entries(settings).flatMap(([name, section]) => {
    // Its commands would be free for a script to take.
    if (name === 'moderation' && section === false) return ["the moderators' commands are turned off"];
    let rights: Rights;
    try {
      rights = readRights(section === false ? undefined : section[RIGHTS_KEY]);
    } catch {
      return []; // no script starts with these
    }
    const grants = [...rights.grants].filter((grant) => !GRANTS[grant].isSafeInCart);
    const limits = (Object.keys(usual) as (keyof Limits)[]).filter((limit) => rights.limits[limit] > usual[limit]);
    return [
      ...grants.map((grant) => `${name} may ${GRANTS[grant].lets} (the grant "${grant}")`),
      ...limits.map((limit) => `${name} has a higher "${limit}" limit`),
    ];
  });
}

/** For a cart that was not given `--trust`. A `sandbox` in the host's own settings takes the place of the cart's. */
export function refuseRights(path: string, ofCart: PluginSettings, merged: PluginSettings): void {
  const rightsIn = (settings: PluginSettings, name: string): unknown => (settings[name] || {})[RIGHTS_KEY];
  const inForce = Object.entries(ofCart).filter(([name, section]) =>
    section === false ? merged[name] === false : rightsIn(ofCart, name) === rightsIn(merged, name),
  );
  const excess = excessRightsIn(Object.fromEntries(inForce));
  if (excess.length === 0) return;
  throw new Refusal(
    `${path} gives its scripts more than a cart may give itself: ${excess.join('; ')}. To allow that, add --trust. ` +
      `Or choose what each script gets, with a "${RIGHTS_KEY}" under its name in the plugin-settings of your own portalspace.yaml.`,
  );
}
