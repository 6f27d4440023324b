import { groundEditsFileOf, type WorldFiles } from '@portalspace/space';
import type { BuiltWorld } from './built-world.ts';

/** A world's files, and beside them each chunk's ground edits, for a source whose clients lay those over it themselves. */
export function withEditFiles(files: WorldFiles, world: BuiltWorld): WorldFiles {
  return {
    ...files,
    async read(name) {
      const [, chunk, revision] = name.split('/');
      if (name !== groundEditsFileOf(Number(chunk), revision)) return files.read(name);
      const edits = world.groundEditsAt(Number(chunk), revision);
      return edits && Buffer.from(JSON.stringify(edits));
    },
  };
}
