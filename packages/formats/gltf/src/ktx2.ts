// KTX2 textures, through Basis Universal's own transcoder.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { builtFile } from '@portalspace/common/node';
import type { Pixels } from '@portalspace/space';

/** The part of the transcoder's interface that we use. Only the first level, layer and face are asked for. */
interface Ktx2File {
  isValid(): boolean;
  getWidth(): number;
  getHeight(): number;
  startTranscoding(): number;
  transcodeImage(to: Uint8Array, level: 0, layer: 0, face: 0, format: number, alpha: 0, red: -1, green: -1): number;
  close(): void;
  delete(): void;
}

interface Transcoder {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

const FORMAT_RGBA32 = 13;

let loading: Promise<Transcoder> | undefined;

async function loadTranscoder(): Promise<Transcoder> {
  const path = fileURLToPath(builtFile('basis_transcoder.cjs'));
  const transcoder = await (createRequire(path)(path) as () => Promise<Transcoder>)();
  transcoder.initializeBasis();
  return transcoder;
}

export const isKtx2 = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(1, 7)) === 'KTX 20';

export async function decodeKtx2(bytes: Uint8Array, pixelsMax: number): Promise<Pixels> {
  const { KTX2File } = await (loading ??= loadTranscoder());
  const file = new KTX2File(bytes);
  try {
    if (!file.isValid()) throw new Error('it is a KTX2 file that is damaged, or holds neither ETC1S nor UASTC');
    const [width, height] = [file.getWidth(), file.getHeight()];
    if (width * height > pixelsMax) throw new Error(`it is too large, at ${width} × ${height} pixels`);
    const rgba = new Uint8Array(4 * width * height);
    if (!file.startTranscoding() || !file.transcodeImage(rgba, 0, 0, 0, FORMAT_RGBA32, 0, -1, -1))
      throw new Error('its KTX2 data is damaged');
    return { width, height, rgba };
  } finally {
    file.close();
    file.delete();
  }
}
