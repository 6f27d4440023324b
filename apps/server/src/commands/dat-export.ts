import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatId, Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { recordTypeOf, SurfaceType } from '@portalspace/dat';
import { createRecords, type Records } from '@portalspace/dats';
import { decodeImage, decodeTexture, openDatFolder } from '@portalspace/dats/node';
import { encodePng } from '@portalspace/images';
import type { Pixels } from '@portalspace/space';
import { failItem, print, warn } from './output.ts';

async function surfacePixels(records: Records, id: number): Promise<Pixels | undefined> {
  const surface = await records.get('Surface', id);
  if (!surface) return undefined;
  const { textureId, paletteId, type } = surface;
  if (textureId) return decodeTexture(records, textureId, { paletteId, clipMap: (type & SurfaceType.clipMap) !== 0 });
  records.report('Surface', id, 'has no texture');
  return undefined;
}

async function imagePixels(records: Records, id: number): Promise<Pixels | undefined> {
  const image = await records.get('RenderSurface', id);
  return image && decodeImage(records, image);
}

const decoders = new Map<string | undefined, (records: Records, id: number) => Promise<Pixels | undefined>>([
  ['RenderSurface', imagePixels],
  ['SurfaceTexture', decodeTexture],
  ['Surface', surfacePixels],
]);

async function save(folder: string, name: string, bytes: Uint8Array): Promise<void> {
  const path = join(folder, name);
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(path, bytes);
  } catch (error) {
    throw new Refusal(`${(error as NodeJS.ErrnoException).path ?? path} ${describeFileError(error)}`);
  }
  await print(`${path}\n`);
}

export async function exportImages(ids: number[], { dats: path, out }: { dats: string; out: string }): Promise<void> {
  const dats = await openDatFolder(path);
  try {
    for (const id of new Set(ids)) {
      const problems: string[] = [];
      // Records report each problem once, and here every id that it spoils needs its reason.
      const records = createRecords(dats, { onProblem: (problem) => problems.push(problem) });
      const decode = decoders.get(recordTypeOf('portal', id));
      if (!decode) problems.push('it is not an image. Give an id that starts with 0x05, 0x06, 0x07 or 0x08');
      const pixels = await decode?.(records, id);
      if (pixels) {
        problems.forEach(warn);
        await save(out, `${formatId(id)}.png`, await encodePng(pixels));
      } else {
        failItem(`${formatId(id)} was not exported: ${problems.join('; ')}.`);
      }
    }
  } finally {
    await dats.close();
  }
}
