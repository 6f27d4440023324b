import { randomUUID } from 'node:crypto';
import type { OpenedWorld } from '@portalspace/catalog/node';
import type { Logger } from '@portalspace/common';
import { decodeImageFile } from '@portalspace/images';
import type { DiskFiles } from '@portalspace/loader';
import type { ServerMessage } from '@portalspace/protocol';
import type { DrawPicture } from '@portalspace/runtime';
import { type Library, openBundled } from './stage.ts';
import type { TestPicture } from './types.ts';

interface Subject {
  description: Omit<ServerMessage<'welcome'>['world'], 'id' | 'spawn'>;
  libraries: Library[];
  findModel: DiskFiles['models']['find'];
  log: Logger;
}

/** The server's painter. This package may not import that, so the public entry point hands it in. */
export type Paint = (subjectOf: () => Subject, ...asked: Parameters<DrawPicture>) => ReturnType<DrawPicture>;

/** Test worlds that share the island share the images that are made of it. */
const revisions = new WeakMap<OpenedWorld, string>();

export function subjectOf(opened: OpenedWorld, files: DiskFiles, log: Logger): Subject {
  const bundled = openBundled();
  const revision = revisions.get(opened) ?? randomUUID();
  revisions.set(opened, revision);
  return {
    description: {
      name: opened.name,
      revision,
      source: opened.source.description,
      bounds: opened.source.bounds,
      bundledRevision: bundled.revision,
      bundledModels: Array.from(bundled.models, ([name, id]) => ({ name, id })),
    },
    libraries: [{ revision, dats: opened.dats, files: opened.files }, bundled],
    findModel: (wanted) => files.models.find(wanted),
    log,
  };
}

export async function openPicture(png: Uint8Array<ArrayBuffer>): Promise<TestPicture> {
  const { width, height, rgba } = await decodeImageFile(png);
  const colorAt = (pixel: number): [number, number, number] => [
    rgba[4 * pixel],
    rgba[4 * pixel + 1],
    rgba[4 * pixel + 2],
  ];
  const lineAt = (share: number, lines: number): number => Math.min(lines - 1, Math.floor(share * lines));
  return {
    png,
    width,
    height,
    rgba,
    at(across, down) {
      if (![across, down].every((share) => share >= 0 && share <= 1))
        throw new RangeError(`"at" takes shares of the width and the height, from 0 to 1, not ${across} and ${down}.`);
      return colorAt(lineAt(down, height) * width + lineAt(across, width));
    },
    shareOf(color, tolerance = 24) {
      let count = 0;
      for (let pixel = 0; pixel < width * height; pixel++)
        if (colorAt(pixel).every((channel, i) => Math.abs(channel - color[i]) <= tolerance)) count++;
      return count / (width * height);
    },
  };
}
