import { createHash } from 'node:crypto';
import { readdir, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { type DatKind, type DatRole, recordTypeOf, REGION_ID, roleOf } from '@portalspace/dat';
import type { RecordSource } from '../records.ts';
import { openDatFile, type OpenDatFile } from './dat-file.ts';

export const DAT_FILE_NAMES = {
  portal: 'client_portal.dat',
  cell: 'client_cell_1.dat',
  highres: 'client_highres.dat',
} as const;
/** What the files were called before 2005. They are opened so that the refusal can say what they are. */
const OLD_FILE_NAMES: Partial<Record<DatRole, string>> = { portal: 'portal.dat', cell: 'cell.dat' };

/** The dats of one world. */
export interface DatFolder extends RecordSource {
  readonly path: string;
  /** Changes whenever one of the files does, so it can stand in a URL that is cached for good. */
  readonly revision: string;
  readonly files: { portal: OpenDatFile; cell: OpenDatFile; highres: OpenDatFile | undefined };
  /** Names a file that has been overwritten, replaced or removed since it was opened. */
  readonly problem: string | undefined;
  close(): Promise<void>;
}

async function listFolder(given: string): Promise<{ folder: string; names: string[] }> {
  // A path typed with accents may be composed differently from the one on disk.
  const spellings = [given, given.normalize('NFC'), given.normalize('NFD')].map((path) => resolve(path));
  try {
    const [path, stats] = await Promise.any(
      spellings.map(async (spelling) => [spelling, await stat(spelling)] as const),
    );
    const folder = stats.isDirectory() ? path : dirname(path);
    return { folder, names: (await readdir(folder)).toSorted() };
  } catch (error) {
    throw new Refusal(
      `${spellings[0]} ${describeFileError(error instanceof AggregateError ? error.errors[0] : error)}`,
    );
  }
}

/** A stray dat of patches has a portal dat's header, and may have a region, but only a whole one has images too. */
async function canStandIn(file: OpenDatFile, role: DatRole): Promise<boolean> {
  if (roleOf(file.header) !== role) return false;
  const holdsAny = async (firstId: number, lastId: number): Promise<boolean> =>
    !(await file.entries(firstId, lastId, () => {}).next()).done;
  return role !== 'portal' || ((await holdsAny(REGION_ID, REGION_ID)) && holdsAny(0x06000000, 0x07ffffff));
}

/** The file with the usual name must be sound. Without one, any other dat whose header gives it that role will do. */
async function openRole(
  folder: string,
  names: string[],
  role: keyof typeof DAT_FILE_NAMES,
): Promise<OpenDatFile | undefined> {
  const named = (wanted: string | undefined): string | undefined => names.find((name) => name.toLowerCase() === wanted);
  const usual = named(DAT_FILE_NAMES[role]) ?? named(OLD_FILE_NAMES[role]);
  if (usual) {
    const file = await openDatFile(join(folder, usual));
    if (roleOf(file.header) === role) return file;
    await file.close();
  }
  for (const name of names.filter((other) => other !== usual && other.toLowerCase().endsWith('.dat'))) {
    const file = await openDatFile(join(folder, name)).catch(() => undefined);
    if (file && (await canStandIn(file, role))) return file;
    await file?.close();
  }
  if (usual)
    throw new Refusal(
      `${join(folder, usual)} is not the ${role} dat that its name says. Copy it again from the game's folder.`,
    );
  return undefined;
}

/** Finds and opens the dats in a folder, or in the folder of a given file. Anything wrong is a `Refusal`. */
export async function openDatFolder(path: string): Promise<DatFolder> {
  const { folder, names } = await listFolder(path);
  const opened: OpenDatFile[] = [];
  const close = async (): Promise<void> => {
    await Promise.all(opened.map((file) => file.close()));
  };
  const keep = async (role: keyof typeof DAT_FILE_NAMES): Promise<OpenDatFile | undefined> => {
    const file = await openRole(folder, names, role);
    if (file) opened.push(file);
    return file;
  };

  try {
    const [portal, cell, highres] = [await keep('portal'), await keep('cell'), await keep('highres')];
    if (!portal || !cell) {
      const lacking = [portal ? [] : DAT_FILE_NAMES.portal, cell ? [] : DAT_FILE_NAMES.cell].flat().join(' and no ');
      throw new Refusal(`${folder} has no ${lacking}. Give the folder that holds the game's dat files.`);
    }
    const filesFor = (dat: DatKind, id: number): OpenDatFile[] =>
      dat === 'cell' ? [cell] : highres && recordTypeOf(dat, id) === 'RenderSurface' ? [highres, portal] : [portal];
    return {
      path: folder,
      revision: createHash('sha256')
        .update(opened.map(({ stamp }) => stamp).join())
        .digest('hex')
        .slice(0, 16),
      files: { portal, cell, highres },
      get problem() {
        const changed = opened.find((file) => !file.isCurrent());
        return changed && `${changed.path} has changed since the server started. Restart the server to use it.`;
      },
      async read(dat, id) {
        for (const file of filesFor(dat, id)) {
          const entry = await file.find(id);
          if (entry) return file.read(entry);
        }
        return undefined;
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
