export { restoreBackup, writeBackup } from './backup.ts';
export { STORE_FILE, WORLD_FOLDER } from './folder.ts';
export type { Account, AuditEntry, Invite, KnownWorld } from './rows.ts';
export { openStore, type Store, type Tables } from './store.ts';
export type { StoreHealth } from './writer.ts';
