import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { decodeText, Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { EDITS_FORMAT, importEdits, streamEdits } from '@portalspace/edits';
import { collectGarbageSooner } from '../heap.ts';
import type { Flags } from '../serve/settings.ts';
import { withBuiltWorld } from './built-world.ts';
import { counted, print, replaceFile } from './output.ts';

/** Room for all the ground and all the placements that a world may have edited. */
const FILE_MIB_MAX = 256;

async function readText(path: string): Promise<string> {
  try {
    if ((await stat(path)).size <= FILE_MIB_MAX * 2 ** 20) return decodeText(await readFile(path));
  } catch (error) {
    const why = error instanceof SyntaxError ? `cannot be read: ${error.message}.` : describeFileError(error);
    throw new Refusal(`${path} ${why}`);
  }
  throw new Refusal(
    `${path} is larger than the ${FILE_MIB_MAX} MiB that a file of edits may have. Import it in parts.`,
  );
}

/** It replaces an earlier export, and no other file. */
export async function exportEdits(file: string, flags: Flags): Promise<void> {
  collectGarbageSooner();
  const path = resolve(file);
  const size = (await stat(path).catch(() => undefined))?.size;
  if (size && !(await readText(path).catch(() => '')).includes(EDITS_FORMAT))
    throw new Refusal(`${path} exists and is not a file of edits, so it was left alone. Choose another name.`);
  const summary = await withBuiltWorld(flags, 'read', async ({ edits }) => {
    await replaceFile(path, streamEdits(edits));
    return `${counted(edits.chunks.length, 'landblock')} and ${counted(edits.prefabs.length, 'prefab')}`;
  });
  await print(`Exported ${summary} to ${path}\n`);
}

export async function takeInEdits(file: string, flags: Flags): Promise<void> {
  collectGarbageSooner();
  const name = resolve(file);
  const text = await readText(name);
  const summary = await withBuiltWorld(flags, 'change', async (world) => {
    const { added, changed, removed } = await importEdits(world, { name, text }, { replace: flags.replace === true });
    return `${counted(added, 'edit')} added, ${changed} changed and ${removed} removed`;
  });
  await print(`Imported ${name}: ${summary}\n`);
}
