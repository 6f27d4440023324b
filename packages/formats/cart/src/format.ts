// A cart is a ZIP file that holds a game's folder, and a manifest that lists it.
import { z } from 'zod';

export const CART_FORMAT = 1;
export const MANIFEST_PATH = 'cart.json';
/** The game's settings. Paths in it are relative to the cart's root. */
export const SETTINGS_PATH = 'portalspace.yaml';

/** Unpacked. It is room for Asheron's Call's four dats, or for a dozen of the largest levels. */
export const CART_BYTES_MAX = 4 * 2 ** 30;
export const CART_FILES_MAX = 50_000;
/** For a file that is read into memory whole. */
export const TEXT_BYTES_MAX = 16 * 2 ** 20;
const NAME_BYTES_MAX = 255;
const PATH_LENGTH_MAX = 1024;

export const manifestSchema = z.object({
  format: z.int().min(1),
  /** The version of Portalspace that packed it. */
  madeWith: z.string().regex(/^\d+\.\d+\.\d+[\w.+-]{0,40}$/),
  /** It stays the same from one version of a game to the next, and is safe as part of a folder's name. */
  name: z.string().regex(/^[a-z\d][a-z\d-]{0,63}$/),
  files: z.array(z.string()),
});

export type Manifest = z.infer<typeof manifestSchema>;

/** Windows keeps these names for devices, with any extension. */
const DEVICE_NAME = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

function faultInName(name: string): string | undefined {
  if (name === '' || name === '.' || name === '..') return 'leads outside the cart';
  if (/[\p{Cc}<>:"\\|?*]|[. ]$/u.test(name) || DEVICE_NAME.test(name)) return 'has a name that Windows cannot save';
  return Buffer.byteLength(name) > NAME_BYTES_MAX ? `has a name of over ${NAME_BYTES_MAX} bytes` : undefined;
}

/** A sentence about the first of a cart's paths that could not be unpacked as it is on every system. */
export function faultInPaths(paths: readonly string[]): string | undefined {
  const fold = (path: string): string => path.normalize('NFC').toLowerCase();
  const files = new Map<string, string>();
  for (const path of paths) {
    const fault =
      path.length > PATH_LENGTH_MAX
        ? `has a path of over ${PATH_LENGTH_MAX} characters`
        : path.split('/').map(faultInName).find(Boolean);
    if (fault) return `${JSON.stringify(path)} ${fault}`;
    const twin = files.get(fold(path));
    if (twin) return `${JSON.stringify(twin)} and ${JSON.stringify(path)} would be one file on Windows and macOS`;
    files.set(fold(path), path);
  }
  for (const path of files.keys())
    for (const { index } of path.matchAll(/\//g)) {
      const file = files.get(path.slice(0, index));
      if (file) return `${JSON.stringify(file)} is both a file and a folder`;
    }
  return undefined;
}

/** A sentence, if that is more than a cart may hold. */
export function faultInSize(files: number, bytes: number): string | undefined {
  if (files > CART_FILES_MAX) return `it has ${files} files, and a cart may have ${CART_FILES_MAX}`;
  if (bytes <= CART_BYTES_MAX) return undefined;
  return `it unpacks to ${Math.ceil(bytes / 2 ** 20)} MiB, and a cart may unpack to ${CART_BYTES_MAX / 2 ** 20}`;
}
