// The asset routes' URLs and replies. protocol/assets.md describes them in words.
import { Packr } from 'msgpackr';

/** Replies are cached for good, so any change to what a URL yields needs a new number here. */
export const ASSET_FORMAT = 'v1';
/** Keeps a URL under 3 kB, which every proxy accepts. */
export const BATCH_RECORDS_MAX = 256;
export const BATCH_IMAGES_MAX = 32;
/** A reply ends with the answer that takes it past this size. The client asks again for the rest. */
export const BATCH_BYTES_MAX = 1024 * 1024;
/** The values of `sizeMax`. They are few so that players share the server's encoded images. */
export const IMAGE_SIZES: readonly number[] = [8, 16, 32, 64, 128, 256, 512, 1024, 2048];

export interface RecordBatch {
  dat: 'portal' | 'cell';
  ids: number[];
  /** Asks for terrain as builders have made it, in place of the dats' own. It is the revision of every id's landblock. */
  revision?: string;
}

/** The record's bytes; `null` if it is missing; or, if it is damaged, what is wrong. */
export type RecordAnswer = Uint8Array | null | string;

export interface ImageRequest {
  /** A SurfaceTexture. */
  textureId: number;
  /** The most pixels on the longer side. An image keeps its shape, and is never enlarged. */
  sizeMax: number;
  /** Replaces an indexed image's own palette, unless it is 0. */
  paletteId?: number;
  /** Makes palette indices 0 to 7 transparent. */
  clipMap?: boolean;
  /** Ignores the stored alpha. Without it, fully transparent pixels take the colour of visible ones nearby. */
  opaque?: boolean;
  lossless?: boolean;
}

export interface AssetImage {
  /** A WebP file, with straight (not premultiplied) alpha. */
  bytes: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
  /** The stored size, beyond which a larger `sizeMax` brings nothing more. */
  fullWidth: number;
  fullHeight: number;
  indexed: boolean;
}

/** `null` if the image is missing or damaged. */
export type ImageAnswer = AssetImage | null;

const ID = /^[0-9a-f]{8}$/;
const IMAGE_KEY = /^([0-9a-f]{8})-([1-9]\d{0,3})(c?)(o?)(l?)(?:-([0-9a-f]{8}))?$/;

const hex = (id: number): string => id.toString(16).padStart(8, '0');

/** The same text for all requests that mean the same. `sizeMax` is rounded up to one of `IMAGE_SIZES`. */
export function imageKey({ textureId, sizeMax, paletteId, clipMap, opaque, lossless }: ImageRequest): string {
  const size = IMAGE_SIZES.find((allowed) => allowed >= sizeMax) ?? IMAGE_SIZES.at(-1);
  const flags = `${clipMap ? 'c' : ''}${opaque ? 'o' : ''}${lossless ? 'l' : ''}`;
  return `${hex(textureId)}-${size}${flags}${paletteId ? `-${hex(paletteId)}` : ''}`;
}

function parseImageKey(key: string): ImageRequest | undefined {
  const match = IMAGE_KEY.exec(key);
  if (!match || !IMAGE_SIZES.includes(Number(match[2]))) return undefined;
  const [, texture, size, clipMap, opaque, lossless, palette = '0'] = match;
  return {
    textureId: Number.parseInt(texture, 16),
    sizeMax: Number(size),
    paletteId: Number.parseInt(palette, 16),
    clipMap: clipMap !== '',
    opaque: opaque !== '',
    lossless: lossless !== '',
  };
}

/** Relative to a library's URL. */
export function recordsPath({ dat, ids, revision }: RecordBatch): string {
  return `${ASSET_FORMAT}/records?dat=${dat}&ids=${ids.map(hex).join()}${revision ? `&revision=${revision}` : ''}`;
}

/** Relative to a library's URL. */
export function imagesPath(requests: readonly ImageRequest[]): string {
  return `${ASSET_FORMAT}/images?keys=${requests.map(imageKey).join()}`;
}

/** Relative to a library's URL. The name is in the query, where no proxy tidies its slashes and dots. */
export const worldFilePath = (name: string): string => `${ASSET_FORMAT}/file?name=${encodeURIComponent(name)}`;

function parseList<T>(text: unknown, countMax: number, parse: (item: string) => T | undefined): T[] | undefined {
  if (typeof text !== 'string') return undefined;
  const items = text.split(',', countMax + 1).map(parse);
  return items.length <= countMax && items.every((item) => item !== undefined) ? items : undefined;
}

export function parseRecordsQuery({ dat, ids: text, revision }: Record<string, unknown>): RecordBatch | undefined {
  const ids = parseList(text, BATCH_RECORDS_MAX, (id) => (ID.test(id) ? Number.parseInt(id, 16) : undefined));
  if (!ids || (dat !== 'portal' && dat !== 'cell')) return undefined;
  if (revision === undefined) return { dat, ids };
  return typeof revision === 'string' ? { dat, ids, revision } : undefined;
}

export function parseImagesQuery({ keys }: Record<string, unknown>): ImageRequest[] | undefined {
  return parseList(keys, BATCH_IMAGES_MAX, parseImageKey);
}

/** Copying lets a client keep or transfer one answer without the rest of its reply. */
const codec = new Packr({ useRecords: false, variableMapSize: true, copyBuffers: true });

export function encodeAnswers(answers: readonly (RecordAnswer | ImageAnswer)[]): Uint8Array {
  return codec.pack(answers);
}

/** The answers to the first one or more of `askedCount` items, in order. Throws on any other reply. */
export function decodeAnswers<T extends RecordAnswer | ImageAnswer>(reply: Uint8Array, askedCount: number): T[] {
  const answers: unknown = codec.unpack(reply);
  if (Array.isArray(answers) && answers.length >= 1 && answers.length <= askedCount) return answers as T[];
  throw new Error('the reply is not a list of answers');
}

/** What is served for a plugin's model, beside its images: what is drawn, what it collides with, and its nodes. */
export const MODEL_FILES = ['model', 'collision', 'nodes'] as const;
export type ModelFile = (typeof MODEL_FILES)[number];

/** Relative to the model's library. */
export const modelFilePath = (file: ModelFile): string => `${ASSET_FORMAT}/${file}`;

/** With `moreTypes`, typed arrays keep their types. */
const modelCodec = new Packr({ useRecords: false, variableMapSize: true, moreTypes: true });

export const encodeModelFile = (contents: unknown): Uint8Array => modelCodec.pack(contents);
export const decodeModelFile = (reply: Uint8Array): unknown => modelCodec.unpack(reply);
