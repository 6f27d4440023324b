// Avatars on disk. They lie among the builders' uploads, and so reach backups and other nodes as those do. No file is
// ever changed: `@ID.avatar` is the VRM, `@ID.json` says whose it is, and `@ID.removed` that a moderator took it away.
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { uploadsFolder } from '../build/uploads.ts';

const NAME = /^@([\da-f]{32})\.(avatar|json|removed)$/;

const noteSchema = z.object({
  account: z.string(),
  /** The SHA-256 of the VRM. */
  hash: z.string(),
  /** When it was uploaded, or for a removal, removed. */
  at: z.number(),
  bytes: z.int().positive(),
  scale: z.number().positive(),
  title: z.string(),
  credit: z.string(),
});

export type AvatarNote = z.output<typeof noteSchema> & { id: string };
type Kind = 'avatar' | 'json' | 'removed';

export class AvatarFiles {
  readonly folder: string;
  /** By file name. One that cannot be read is tried again. */
  #notes = new Map<string, AvatarNote>();

  constructor(data: string) {
    this.folder = uploadsFolder(data);
  }

  pathOf(id: string, kind: Kind): string {
    return join(this.folder, `@${id}.${kind}`);
  }

  /** The notes of those that are whole and of those that were removed, oldest first, and the id of every VRM. */
  async scan(): Promise<{ present: AvatarNote[]; removed: AvatarNote[]; ids: string[] }> {
    const names = await readdir(this.folder).catch(() => []);
    const files = names.flatMap((name) => {
      const [, id, kind] = NAME.exec(name) ?? [];
      return id ? [{ name, id, kind }] : [];
    });
    const notes = new Map<string, AvatarNote>();
    for (const { name, id, kind } of files) {
      const note = kind === 'avatar' ? undefined : (this.#notes.get(name) ?? (await this.#read(name, id)));
      if (note) notes.set(name, note);
    }
    this.#notes = notes;
    const notesOf = (kind: Kind): AvatarNote[] =>
      files.flatMap((file) => (file.kind === kind && notes.get(file.name)) || []).toSorted((a, b) => a.at - b.at);
    const whole = new Set(files.flatMap(({ id, kind }) => (kind === 'avatar' ? id : [])));
    const ids = [...new Set(files.flatMap(({ id, kind }) => (kind === 'removed' ? [] : id)))];
    return { present: notesOf('json').filter(({ id }) => whole.has(id)), removed: notesOf('removed'), ids };
  }

  /** It appears whole. */
  async write({ id, ...note }: AvatarNote, kind: 'json' | 'removed'): Promise<void> {
    const path = this.pathOf(id, kind);
    await mkdir(this.folder, { recursive: true });
    await writeFile(`${path}.tmp`, JSON.stringify(note), { flush: true });
    await rename(`${path}.tmp`, path);
  }

  async #read(name: string, id: string): Promise<AvatarNote | undefined> {
    try {
      return { ...noteSchema.parse(JSON.parse(await readFile(join(this.folder, name), 'utf8'))), id };
    } catch {
      return undefined; // it has just been removed
    }
  }
}
