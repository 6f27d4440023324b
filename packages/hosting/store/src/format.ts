/** SQLite's `user_version`, and the number of migrations in sql/migrations.ts. */
export const FORMAT_VERSION = 4;

/** SQLite's `application_id`: "PSst" and "PSbk". */
export const FileMark = { store: 0x50537374, backup: 0x5053626b } as const;

/** Beside the store in a data folder. */
export const WORLD_FOLDER = 'world';
export const IMPORTS_FOLDER = 'imports';
export const UPLOADS_FOLDER = 'uploads';
export const IMPORT_SUFFIX = '.import';

/** Saves hold password hashes and invites. */
export const PRIVATE_FILE_MODE = 0o600;
