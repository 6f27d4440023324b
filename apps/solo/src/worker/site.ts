import { type AssetLibrary, downloadPacked } from '@portalspace/client';
import { ASSETS_PATH } from '@portalspace/protocol';
import type { ExportedWorld, Manifest } from '../manifest.ts';

/** The files of an export. */
export class Site {
  readonly manifest: Manifest;
  /** The page's folder. */
  readonly root: AssetLibrary;

  private constructor(root: AssetLibrary, manifest: Manifest) {
    this.root = root;
    this.manifest = manifest;
  }

  static async open(base: string, manifestPath: string): Promise<Site> {
    const root = { url: base, headers: {}, isStatic: true };
    return new Site(root, (await downloadPacked(root, manifestPath)) as Manifest);
  }

  urlOf(path: string): string {
    return this.root.url + path;
  }

  shelf(revision: string): AssetLibrary {
    return { ...this.root, url: this.urlOf(`${ASSETS_PATH}/${revision}/`) };
  }

  world(listedId: string): ExportedWorld {
    return this.manifest.worlds.find(({ id }) => id === listedId)!;
  }
}
