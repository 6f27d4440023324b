import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { DatError, type DatKind, writeDat } from '@portalspace/dat';
import { DAT_FILE_NAMES, type DatFolder, type OpenDatFile, openWorld, WORLD_FILE_NAME } from '@portalspace/dats/node';
import { formatEdits } from '@portalspace/edits';
import { type Baked, bakeEdits, formatUnbakedHeights, UNBAKED_FILE_NAME } from '@portalspace/edits/dats';
import { identifyWorld, rememberWorld } from '../serve/known-worlds.ts';
import type { Flags } from '../serve/settings.ts';
import { install, listFolder } from '../world-writer.ts';
import { type Site, withBuiltWorld } from './built-world.ts';
import { counted, print } from './output.ts';

type Files = Parameters<typeof install>[2];

/** Beside the new dats: the edits that dats cannot hold. */
const REST_FILE_NAME = 'edits.yaml';

async function rewriteDat(role: DatKind, file: OpenDatFile, changed: Map<number, Uint8Array>): Promise<Uint8Array> {
  const records = new Map(changed);
  try {
    for await (const entry of file.entries())
      if (entry.size > 0 && !changed.has(entry.id)) records.set(entry.id, await file.read(entry));
  } catch (error) {
    if (!(error instanceof DatError)) throw error;
    throw new Refusal(`${file.path} is damaged (${error.message}), so nothing was baked. Copy it again.`);
  }
  return writeDat(role, records);
}

async function gatherFiles({ files: dats, path }: DatFolder, { records, rest, unbaked }: Baked): Promise<Files> {
  const files: Files = new Map();
  for (const role of ['portal', 'cell'] as const) {
    const content =
      records[role].size > 0 ? await rewriteDat(role, dats[role], records[role]) : { copyOf: dats[role].path };
    files.set(DAT_FILE_NAMES[role], content);
  }
  if (dats.highres) files.set(DAT_FILE_NAMES.highres, { copyOf: dats.highres.path });
  const description = (await listFolder(path))?.find((name) => name.toLowerCase() === WORLD_FILE_NAME);
  if (description) files.set(WORLD_FILE_NAME, { copyOf: join(path, description) });
  if (rest.all().length > 0) files.set(REST_FILE_NAME, Buffer.from(formatEdits(rest)));
  if (unbaked.size > 0) files.set(UNBAKED_FILE_NAME, Buffer.from(formatUnbakedHeights(unbaked)));
  return files;
}

/** Records that the new dats are the world that they were baked from, wherever they are put. */
async function adopt({ data, store, known }: Site, folder: string): Promise<void> {
  const { dats } = await openWorld(folder);
  const baked = await identifyWorld(store, data, { dats }).finally(() => dats.close());
  rememberWorld(store, known);
  rememberWorld(store, { ...baked, world: known.world, name: known.name });
}

async function bakeInto(folder: string, flags: Flags): Promise<string> {
  const taken = (await listFolder(folder))?.find((name) => /\.dat$|^world\.json$|^edits\.yaml$/i.test(name));
  if (taken) throw new Refusal(`${join(folder, taken)} is in the way, so nothing was baked. Choose another folder.`);
  return withBuiltWorld(flags, 'read', async (world, site) => {
    const { dats } = site.opened;
    if (!dats?.folder)
      throw new Refusal(
        `Only dats can be baked, and ${site.known.world} has none. "portalspace edits export" writes its edits to a file.`,
      );
    const baked = await bakeEdits(world, dats.records);
    const files = await gatherFiles(dats.folder, baked);
    await mkdir(dirname(folder), { recursive: true });
    await install(folder, existsSync(folder), files);
    await adopt(site, folder);
    const done =
      `Baked the ground of ${counted(baked.grounds, 'landblock')} and ${counted(baked.objects, 'model')} into ${folder}\n` +
      `On this data folder they are still the world ${site.known.world}, with its saves and its other edits.\n`;
    if (!files.has(REST_FILE_NAME)) return done;
    const command = `portalspace edits import "${join(folder, REST_FILE_NAME)}" --dats "${folder}"`;
    return `${done}Dats cannot hold the other ${counted(baked.rest.all().length, 'edit')}. To add them on another server, run:\n  ${command}\n`;
  });
}

/** It writes over nothing, so the dats that it reads are safe whatever `--out` names. */
export async function bakeWorld(flags: Flags): Promise<void> {
  const out = String(flags.out);
  if (out.trim() === '') throw new Refusal('--out needs a folder. Give . for the current one.');
  const summary = await bakeInto(resolve(out), flags).catch((error: unknown) => {
    throw error instanceof Error && 'syscall' in error
      ? new Refusal(`${resolve(out)} ${describeFileError(error)}`)
      : error;
  });
  await print(summary);
}
