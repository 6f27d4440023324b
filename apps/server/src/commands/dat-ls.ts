import { createHash } from 'node:crypto';
import { formatId } from '@portalspace/common';
import { DatError, type DatFile, recordTypeOf, roleOf } from '@portalspace/dat';
import { type OpenDatFile, openDatFile } from '@portalspace/dats/node';
import { failItem, print } from './output.ts';

/** Rows are printed in pieces of about this size, so memory does not grow with the file. */
const PIECE_CHARACTERS = 64 * 1024;

export function describeBytes(bytes: Uint8Array): { length: number; sha256: string } {
  return { length: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') };
}

async function* soundRecords(file: OpenDatFile): AsyncGenerator<[id: number, bytes: Uint8Array]> {
  const onDamage = ({ message }: DatError): void =>
    failItem(`${file.path}: part of the directory is damaged, and its records are left out: ${message}`);
  for await (const entry of file.entries(0, 0xffffffff, onDamage)) {
    try {
      yield [entry.id, await file.read(entry)];
    } catch (error) {
      if (!(error instanceof DatError)) throw error;
      failItem(`${file.path}: record ${formatId(entry.id)} is damaged: ${error.message}`);
    }
  }
}

function tableRow({ header }: DatFile, id: number, bytes: Uint8Array): string {
  const role = roleOf(header);
  const type = role === 'other' ? undefined : recordTypeOf(role === 'cell' ? 'cell' : 'portal', id);
  return `${formatId(id)} ${String(bytes.length).padStart(9)}  ${type ?? '-'}\n`;
}

export async function listRecords(path: string, { json }: { json?: boolean }): Promise<void> {
  const file = await openDatFile(path);
  let text = json ? '[' : '';
  let separator = '\n';
  for await (const [id, bytes] of soundRecords(file)) {
    text += json
      ? separator + JSON.stringify({ id: formatId(id), ...describeBytes(bytes) })
      : tableRow(file, id, bytes);
    separator = ',\n';
    if (text.length < PIECE_CHARACTERS) continue;
    await print(text);
    text = '';
  }
  await print(json ? `${text}\n]\n` : text);
  await file.close();
}
