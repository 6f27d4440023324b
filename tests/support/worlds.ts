import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './fixture.ts';
import { startServer } from './server.ts';

/** A game's folder, whose settings list one world, such as `lobby: { type: flat }`. */
export async function gameWith(world: string) {
  const folder = await scratchFolder();
  const [config, data] = ['portalspace.yaml', 'data'].map((name) => join(folder, name));
  const list = (entry: string) => writeFile(config, `worlds:\n  ${entry}\n`);
  await list(world);
  return {
    folder,
    data,
    list,
    /** For a command. */
    flags: ['--config', config],
    /** The server stops when the running test ends, if it has not been stopped. */
    async serve(...args: string[]) {
      const server = await startServer({ data, args: ['--config', config, ...args] });
      onTestFinished(() => server.stop());
      return server;
    },
  };
}
