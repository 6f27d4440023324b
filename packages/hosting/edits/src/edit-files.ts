import { type ChunkEdit, groundEditsFileOf, type WorldFiles } from '@portalspace/space';
import type { BuiltWorld } from './built-world.ts';

/** A world's files, and beside them each chunk's edits, which clients lay over the source themselves. */
export function withEditFiles(
  files: WorldFiles | undefined,
  world: BuiltWorld,
): WorldFiles & { lacksEdits(name: string): boolean } {
  function editsIn(name: string): { edits: ChunkEdit[] | undefined } | undefined {
    const [, chunk, revision] = name.split('/');
    if (name !== groundEditsFileOf(Number(chunk), revision)) return undefined;
    return { edits: world.groundEditsAt(Number(chunk), revision) };
  }
  return {
    list: () => ({ names: [], textureIds: [] }),
    ...files,
    /** Whether it names a revision of a chunk's edits that is not known here. */
    lacksEdits(name) {
      const found = editsIn(name);
      return found !== undefined && !found.edits;
    },
    async read(name) {
      const found = editsIn(name);
      return found ? found.edits && Buffer.from(JSON.stringify(found.edits)) : files?.read(name);
    },
  };
}
