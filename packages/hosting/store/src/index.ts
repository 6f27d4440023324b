export { restoreBackup, writeBackup } from './backup.ts';
export { importPath, STORE_FILE } from './folder.ts';
export { UPLOADS_FOLDER, WORLD_FOLDER } from './format.ts';
export type { Account, AuditEntry, Invite, KnownDats, Token } from './rows.ts';
export type { SavedWorld, WorldSaves } from './saved-worlds.ts';
export { formatSaves, type PlayerLine, SAVES_FORMAT, SAVES_LINE_LENGTH_MAX, SavesReader } from './saves-file.ts';
export { openStore, type Store, type Tables } from './store.ts';
export type { StoreHealth } from './writer.ts';
export { freeWorldId, ISLAND_ID } from './world-ids.ts';
