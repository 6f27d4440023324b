import { readdirSync } from 'node:fs';

/** The name of the folder's `portalspace.yaml`, however it is spelt. */
export function findSettingsFile(folder: string): string | undefined {
  try {
    return readdirSync(folder)
      .toSorted()
      .find((name) => /^portalspace\.ya?ml$/i.test(name));
  } catch {
    return undefined; // a service may start in a folder that its user cannot list
  }
}
