import { readFileSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { resolveInside, signatureOf } from '@portalspace/common/node';
import { ASSETS_PATH } from '@portalspace/protocol';
import { digest, pathIn } from './paths.ts';

const MEDIA_TYPES: Record<'sound' | 'picture', Record<string, string>> = {
  sound: {
    '.ogg': 'audio/ogg',
    '.mp3': 'audio/mpeg',
    '.wav': 'audio/wav',
    '.m4a': 'audio/mp4',
    '.flac': 'audio/flac',
    '.webm': 'audio/webm',
  },
  picture: {
    '.png': 'image/png',
    '.jpg': 'image/jpeg',
    '.jpeg': 'image/jpeg',
    '.webp': 'image/webp',
    '.gif': 'image/gif',
    '.svg': 'image/svg+xml',
  },
};

export const mediaKindOf = (path: string): keyof typeof MEDIA_TYPES | undefined =>
  (['sound', 'picture'] as const).find((kind) => extname(path).toLowerCase() in MEDIA_TYPES[kind]);

/** Each player who is shown it downloads it whole. */
const PICTURE_BYTES_MAX = 8 * 2 ** 20;
/** How a PNG, a JPEG, a WebP and a GIF start. A browser goes by this, and not by the extension. */
const BITMAP_START = /^(?:\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP|GIF8)/s;

export interface MediaFile {
  path: string;
  mediaType: string;
}

function checkPicture({ path, mediaType }: MediaFile): void {
  const stats = statSync(path);
  if (stats.size > PICTURE_BYTES_MAX)
    throw new Error(`${path} is over ${PICTURE_BYTES_MAX >> 20} MiB. Scale the picture down.`);
  const content = stats.isFile() ? readFileSync(path, 'latin1') : '';
  if (!(mediaType === 'image/svg+xml' ? content.includes('<svg') : BITMAP_START.test(content)))
    throw new Error(`${path} is damaged, or is not a picture. Export it again.`);
}

/** The sounds that plugins have played, or the pictures that they have shown, which are the only ones served. */
export class MediaFiles {
  readonly #files = new Map<string, MediaFile & { folder: string; signature: string }>();
  readonly #kind: keyof typeof MEDIA_TYPES;

  constructor(kind: keyof typeof MEDIA_TYPES) {
    this.#kind = kind;
  }

  /** Relative to the page. It changes when the file does. */
  urlOf(folder: string, file: string): string {
    const kind = this.#kind;
    const path = pathIn(folder, file);
    const mediaType = MEDIA_TYPES[kind][extname(path).toLowerCase()];
    if (!mediaType) throw new Error(`"${file}" is not a ${kind}: use ${Object.keys(MEDIA_TYPES[kind]).join(', ')}.`);
    const signature = signatureOf(path);
    if (!signature) throw new Error(`There is no ${kind} file at ${path}.`);
    const id = digest(path);
    if (kind === 'picture' && this.#files.get(id)?.signature !== signature) checkPicture({ path, mediaType });
    this.#files.set(id, { path, mediaType, folder, signature });
    return `${ASSETS_PATH}/${kind}s/${id}?v=${digest(signature)}`;
  }

  find(id: string): MediaFile | undefined {
    const file = this.#files.get(id);
    // A link may have taken its place since it was used.
    return file && resolveInside(file.folder, file.path) ? file : undefined;
  }
}
