// Reads and checks the pictures and the font that the settings name.
import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { loadCodec } from '@portalspace/images';

/** Every visitor downloads these before they can play. */
const FILE_BYTES_MAX = 8 * 2 ** 20;
const ICON_PIXELS = 192;
/** The size that chat programs and social sites ask for. */
export const PREVIEW = { width: 1200, height: 630 };
export const PREVIEW_QUALITY = 88;
const PREVIEW_LOGO = { width: 900, height: 420 };

const PICTURE_TYPES: Record<string, string> = {
  png: 'image/png',
  jpeg: 'image/jpeg',
  webp: 'image/webp',
  gif: 'image/gif',
  svg: 'image/svg+xml',
};
/** By a font's first four bytes. */
const FONT_FORMATS: Record<string, string> = {
  wOF2: 'woff2',
  wOFF: 'woff',
  OTTO: 'otf',
  true: 'ttf',
  '\0\x01\0\0': 'ttf',
};

export interface FaceFile {
  /** Relative to the page, and different whenever the bytes are. */
  url: string;
  mediaType: string;
  bytes: Buffer;
}

export function faceFile(name: string, extension: string, mediaType: string, bytes: Buffer): FaceFile {
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 12);
  return { url: `face/${name}-${hash}.${extension}`, mediaType, bytes };
}

const refusal = (setting: string, path: string, problem: string): Refusal =>
  new Refusal(`The ${setting} ${resolve(path)} ${problem}`);

async function read(setting: string, path: string): Promise<Buffer> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw refusal(setting, path, `is not a file. Give "${setting}" the path of one.`);
    if (stats.size > FILE_BYTES_MAX)
      throw refusal(
        setting,
        path,
        `is over ${FILE_BYTES_MAX >> 20} MiB, and every visitor downloads it. Use a smaller one.`,
      );
    return await readFile(path);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const fix = `Check "${setting}", which in the settings file is relative to that file.`;
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw refusal(setting, path, isMissing ? `does not exist. ${fix}` : describeFileError(error));
  }
}

export async function readPicture(setting: 'logo' | 'backdrop', path: string): Promise<FaceFile> {
  const [bytes, sharp] = await Promise.all([read(setting, path), loadCodec()]);
  try {
    const { format } = await sharp(bytes).metadata();
    // Only decoding it shows that it is whole.
    await sharp(bytes, { failOn: 'truncated' }).resize(8, 8, { fit: 'fill' }).raw().toBuffer();
    if (format in PICTURE_TYPES) return faceFile(setting, format, PICTURE_TYPES[format], bytes);
  } catch {
    // The advice is the same for a format that no browser shows.
  }
  throw refusal(setting, path, 'is damaged, or is not a PNG, JPEG, WebP, GIF or SVG picture. Export it again as one.');
}

/** A WOFF file states its length, and the others where each of their tables lies. */
function isWholeFont(bytes: Buffer, format: string): boolean {
  if (bytes.length < 12) return false;
  if (format.startsWith('woff')) return bytes.readUInt32BE(8) === bytes.length;
  const entries = Array.from({ length: bytes.readUInt16BE(4) }, (_, index) => 12 + 16 * index);
  const isInside = (at: number): boolean =>
    at + 16 <= bytes.length && bytes.readUInt32BE(at + 8) + bytes.readUInt32BE(at + 12) <= bytes.length;
  return entries.length > 0 && entries.every(isInside);
}

export async function readFont(path: string): Promise<FaceFile> {
  const bytes = await read('font', path);
  const format = FONT_FORMATS[bytes.toString('latin1', 0, 4)];
  if (format && isWholeFont(bytes, format)) return faceFile('font', format, `font/${format}`, bytes);
  throw refusal(
    'font',
    path,
    'is damaged, or is not a WOFF2, WOFF, TTF or OTF font. Download or export it again as one.',
  );
}

const CLEAR = '#0000';

export async function drawIcon({ bytes }: FaceFile): Promise<FaceFile> {
  const sharp = await loadCodec();
  const square = sharp(bytes).autoOrient().resize(ICON_PIXELS, ICON_PIXELS, { fit: 'contain', background: CLEAR });
  return faceFile('icon', 'png', 'image/png', await square.png().toBuffer());
}

/** The logo over the backdrop, as a JPEG, since link previews show no SVG and make a clear background white or black. */
export async function drawPreview(background: string, logo?: FaceFile, backdrop?: FaceFile): Promise<FaceFile> {
  const sharp = await loadCodec();
  const layer = async (file: FaceFile, size: object): Promise<{ input: Buffer }> => ({
    input: await sharp(file.bytes).autoOrient().resize(size).png({ compressionLevel: 0 }).toBuffer(),
  });
  const layers = [
    ...(backdrop ? [await layer(backdrop, { ...PREVIEW, fit: 'cover' })] : []),
    ...(logo ? [await layer(logo, { ...PREVIEW_LOGO, fit: 'inside' })] : []),
  ];
  const canvas = sharp({ create: { ...PREVIEW, channels: 3, background } });
  return faceFile(
    'preview',
    'jpg',
    'image/jpeg',
    await canvas.composite(layers).jpeg({ quality: PREVIEW_QUALITY }).toBuffer(),
  );
}
