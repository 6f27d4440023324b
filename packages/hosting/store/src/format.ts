/** SQLite's `user_version`, and the number of migrations in sql/migrations.ts. */
export const FORMAT_VERSION = 4;

/** SQLite's `application_id`: "PSst" and "PSbk". */
export const FileMark = { store: 0x50537374, backup: 0x5053626b } as const;

/** Beside the store in a data folder. */
export const WORLD_FOLDER = 'world';
export const IMPORTS_FOLDER = 'imports';
export const UPLOADS_FOLDER = 'uploads';
export const IMPORT_SUFFIX = '.import';
/** What a backup holds of a data folder, and PostgreSQL too. The suffix leaves out an import that is still being written. */
export const KEPT_FOLDERS = [
  { table: 'worldFiles', name: WORLD_FOLDER, suffix: '' },
  { table: 'importFiles', name: IMPORTS_FOLDER, suffix: IMPORT_SUFFIX },
  { table: 'uploadFiles', name: UPLOADS_FOLDER, suffix: '' },
] as const;
/** In a data folder that is used with PostgreSQL: which of its files the database has. */
export const CACHE_RECORD_FILE = 'database-files.json';

/** Saves hold password hashes and invites. */
export const PRIVATE_FILE_MODE = 0o600;
