import { resolve } from 'node:path';
import { restoreBackup, writeBackup } from '@portalspace/store';
import { describeDatabase } from '@portalspace/store/address';
import { STORE_WORKER } from '../installation.ts';
import { type Flags, resolveSettings, type Settings } from '../serve/settings.ts';
import { print } from './output.ts';

const nameOf = ({ data, database }: Settings): string => (database ? describeDatabase(database) : resolve(data));

export async function backUp(file: string, flags: Flags): Promise<void> {
  const settings = resolveSettings(flags, process.env);
  await writeBackup(settings.data, file, STORE_WORKER, settings.database);
  await print(`Backed up ${nameOf(settings)} to ${resolve(file)}\n`);
}

export async function restore(file: string, flags: Flags): Promise<void> {
  const settings = resolveSettings(flags, process.env);
  const aside = await restoreBackup(settings.data, file, STORE_WORKER, settings.database);
  await print(
    `Restored ${resolve(file)} to ${nameOf(settings)}\n${aside ? `What was there is kept in ${aside}\n` : ''}`,
  );
}
