import { resolve } from 'node:path';
import { restoreBackup, writeBackup } from '@portalspace/store';
import { STORE_WORKER } from '../installation.ts';
import { type Flags, resolveSettings } from '../serve/settings.ts';
import { print } from './output.ts';

export async function backUp(file: string, flags: Flags): Promise<void> {
  const { data } = resolveSettings(flags, process.env);
  await writeBackup(data, file, STORE_WORKER);
  await print(`Backed up ${resolve(data)} to ${resolve(file)}\n`);
}

export async function restore(file: string, flags: Flags): Promise<void> {
  const { data } = resolveSettings(flags, process.env);
  const aside = await restoreBackup(data, file, STORE_WORKER);
  await print(`Restored ${resolve(file)} to ${resolve(data)}\n${aside ? `What was there is kept in ${aside}\n` : ''}`);
}
