import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { gameWith } from '../support/worlds.ts';

export const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><path d="M14 6h4v52h-4z" fill="#eee"/><path d="M18 8l38 13-38 13z" fill="#f43"/></svg>';

/** A game on level ground, with these further settings and these files. */
export async function flatGame(settings: string, files: Record<string, string | Uint8Array> = {}) {
  const game = await gameWith(`lobby: { type: flat }\nplugins: plugins\n${settings}`);
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(game.folder, name)), { recursive: true });
    await writeFile(join(game.folder, name), content);
  }
  return game;
}
