import { readFileSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { accessBytes, type DatKind, openDat, writeDat } from '@portalspace/dat';
import { DAT_FILE_NAMES } from '@portalspace/dats/node';
import { onTestFinished } from 'vitest';

/** The folder of the conformance dats. */
export const FIXTURE = fileURLToPath(new URL('../fixtures/conformance', import.meta.url));

export const fixturePath = (dat: DatKind) => join(FIXTURE, DAT_FILE_NAMES[dat]);

/** One of the fixture's answer files, such as `expected('heights')`. */
export function expected(name: string) {
  return JSON.parse(readFileSync(join(FIXTURE, 'expected', `${name}.json`), 'utf8'));
}

/** An empty folder that is removed when the running test ends. */
export async function scratchFolder(name = 'scratch') {
  const parent = await mkdtemp(join(tmpdir(), 'portalspace-'));
  onTestFinished(() => rm(parent, { recursive: true, force: true }));
  await mkdir(join(parent, name));
  return join(parent, name);
}

/** Every record of one of the fixture's dats. */
export async function fixtureRecords(dat: DatKind) {
  const file = await openDat(accessBytes(new Uint8Array(await readFile(fixturePath(dat)))));
  const records = new Map<number, Uint8Array>();
  for await (const entry of file.entries()) records.set(entry.id, await file.read(entry));
  return records;
}

/**
 * A copy of the fixture in a scratch folder, with whatever `change` does to its records: delete one to make a gap, or
 * cut one short to damage it.
 */
export async function changedFixture(change: (dats: Record<DatKind, Map<number, Uint8Array>>) => void) {
  const dats = { portal: await fixtureRecords('portal'), cell: await fixtureRecords('cell') };
  change(dats);
  const folder = await scratchFolder();
  for (const dat of ['portal', 'cell'] as const) {
    await writeFile(join(folder, DAT_FILE_NAMES[dat]), writeDat(dat, dats[dat]));
  }
  return folder;
}

/** Damages a record in the container of a dat file: its entry now points outside the file. */
export async function breakChain(path: string, id: number) {
  const bytes = await readFile(path);
  const entry = await (await openDat(accessBytes(bytes))).find(id);
  const pattern = new Uint8Array(Uint32Array.of(id, entry!.offset).buffer);
  bytes.writeUInt32LE(bytes.length + 0x400, bytes.indexOf(pattern) + 4);
  await writeFile(path, bytes);
}
