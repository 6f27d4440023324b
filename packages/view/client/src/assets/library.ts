import type { Transport } from '../transport.ts';

/** Where one set of records and images is fetched from. Plain data, so it can be posted to a worker. */
export interface AssetLibrary {
  /** Absolute, ending in a slash. It holds the library's revision, so all under it can be cached for good. */
  url: string;
  /** To send with each request; they carry the invite and the token. */
  headers: Record<string, string>;
  /** It is a shelf of plain files, as `portalspace export` writes. */
  isStatic?: boolean;
  /** In place of the global one. A library that has it cannot be posted to a worker. */
  fetch?: Transport['fetch'];
}
