import { extname } from 'node:path';
import { resolveInside } from '@portalspace/common/node';
import { ASSETS_PATH } from '@portalspace/protocol';
import { signatureOf } from '../watch.ts';
import { digest, pathIn } from './paths.ts';

const MEDIA_TYPES: Record<string, string> = {
  '.ogg': 'audio/ogg',
  '.mp3': 'audio/mpeg',
  '.wav': 'audio/wav',
  '.m4a': 'audio/mp4',
  '.flac': 'audio/flac',
  '.webm': 'audio/webm',
};

export interface SoundFile {
  path: string;
  mediaType: string;
}

/** The sound files that plugins have played, which are the only ones served. */
export class SoundFiles {
  readonly #files = new Map<string, SoundFile & { folder: string }>();

  /** Relative to the page. It changes when the file does. */
  urlOf(folder: string, file: string): string {
    const path = pathIn(folder, file);
    const mediaType = MEDIA_TYPES[extname(path).toLowerCase()];
    if (!mediaType) throw new Error(`"${file}" is not a sound: use ${Object.keys(MEDIA_TYPES).join(', ')}.`);
    const signature = signatureOf(path);
    if (!signature) throw new Error(`There is no sound file at ${path}.`);
    const id = digest(path);
    this.#files.set(id, { path, mediaType, folder });
    return `${ASSETS_PATH}/sounds/${id}?v=${digest(signature)}`;
  }

  find(id: string): SoundFile | undefined {
    const file = this.#files.get(id);
    // A link may have taken its place since it was played.
    return file && resolveInside(file.folder, file.path) ? file : undefined;
  }
}
