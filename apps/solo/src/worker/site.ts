import type { AssetLibrary } from '@portalspace/client';
import { ASSETS_PATH } from '@portalspace/protocol';
import type { ExportedWorld, Manifest } from '../manifest.ts';

/** The files of an export. */
export class Site {
  readonly manifest: Manifest;
  readonly #base: string;

  constructor(base: string, manifest: Manifest) {
    this.#base = base;
    this.manifest = manifest;
  }

  urlOf(path: string): string {
    return this.#base + path;
  }

  shelf(revision: string): AssetLibrary {
    return { url: this.urlOf(`${ASSETS_PATH}/${revision}/`), headers: {}, isStatic: true };
  }

  world(listedId: string): ExportedWorld {
    return this.manifest.worlds.find(({ id }) => id === listedId)!;
  }
}
