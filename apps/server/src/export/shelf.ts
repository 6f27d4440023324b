import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { encodeWebp } from '@portalspace/images';
import {
  type AssetImage,
  ASSETS_PATH,
  encodeModelFile,
  IMAGE_SIZES,
  type ImageRequest,
  imageUseOf,
  SHELF_INDEX_PATH,
  type ShelfIndex,
  ShelfKey,
  shelfPackPath,
} from '@portalspace/protocol';
import type { ImageSource } from '../assets/image-store.ts';
import type { SiteFolder } from './site-folder.ts';

export type ImageUse = Omit<ImageRequest, 'sizeMax'>;

/** Before compression. Smaller packs mean more requests, and larger ones more that nobody asked for. */
const PACK_BYTES = 48 * 1024;

const compress = promisify(gzip);
export const packFile = (contents: unknown): Promise<Buffer> => compress(encodeModelFile(contents), { level: 9 });

const groupOf = (key: string): string => key.slice(0, key.lastIndexOf('/'));
const hasAlpha = (rgba: Uint8Array): boolean => rgba.some((value, at) => at % 4 === 3 && value < 255);

/** One library, as it is gathered for a static host. */
export class Shelf {
  readonly #values = new Map<string, unknown>();
  readonly #images: ShelfIndex['images'] = {};
  /** By a digest of the pixels, so that uses which look alike share their files. */
  readonly #stored = new Map<string, ShelfIndex['images'][string]>();

  put(key: string, value: unknown): void {
    this.#values.set(key, value);
  }

  /** In every size up to its own. One that is missing or damaged is left out, as a server would answer. */
  async putImage({ decode }: Pick<ImageSource, 'decode'>, use: ImageUse): Promise<void> {
    const image = await decode({ ...use, sizeMax: Infinity });
    if (!image) return;
    const { width: fullWidth, height: fullHeight, rgba, indexed } = image;
    const opaque = use.opaque || !hasAlpha(rgba);
    const digest = createHash('sha256').update(`${fullWidth} ${opaque} ${indexed}`).update(rgba).digest('hex');
    if (!this.#stored.has(digest)) {
      const number = this.#stored.size;
      const sizes = IMAGE_SIZES.filter((size, at) => at === 0 || size / 2 < Math.max(fullWidth, fullHeight));
      this.#stored.set(digest, [number, sizes.at(-1)!]);
      await Promise.all(
        sizes.map(async (sizeMax) => {
          const encoded = await encodeWebp({ ...image, rgba: rgba.slice() }, { sizeMax, opaque });
          this.put(ShelfKey.image(number, sizeMax), {
            ...encoded,
            fullWidth,
            fullHeight,
            indexed,
          } satisfies AssetImage);
        }),
      );
    }
    this.#images[imageUseOf(use)] = this.#stored.get(digest)!;
  }

  /** Resolves with its revision, which follows from its contents and from `identity`. */
  async write(site: SiteFolder, identity = ''): Promise<string> {
    const packs: [string, unknown][][] = [];
    let bytes = 0;
    for (const key of [...this.#values.keys()].toSorted()) {
      const value = this.#values.get(key);
      const size = value instanceof Uint8Array ? value.length : encodeModelFile(value).length;
      const last = packs.at(-1);
      const fits = last && bytes + size <= PACK_BYTES && groupOf(last[0][0]) === groupOf(key);
      bytes = fits ? bytes + size : size;
      if (fits) last.push([key, value]);
      else packs.push([[key, value]]);
    }
    const index: ShelfIndex = { firstKeys: packs.map(([[key]]) => key), images: this.#images };
    const files = new Map([[SHELF_INDEX_PATH, await packFile(index)]]);
    for (const [number, pack] of packs.entries())
      files.set(shelfPackPath(number), await packFile(Object.fromEntries(pack)));
    const hash = createHash('sha256').update(identity);
    for (const file of files.values()) hash.update(file);
    const revision = hash.digest('hex').slice(0, 16);
    for (const [path, file] of files) await site.write(`${ASSETS_PATH}/${revision}/${path}`, file);
    return revision;
  }
}
