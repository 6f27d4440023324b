import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { openPromise } from 'yauzl';
import { ZipFile } from 'yazl';
import { runCli } from '../support/cli.ts';
import { scratchFolder } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';

export async function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}

/** An author's folder, and a friend's. */
export async function gameOf(files: Record<string, string | Uint8Array>) {
  const [folder, friend] = [join(await scratchFolder(), 'My Game'), await scratchFolder()];
  const [cart, data] = [join(friend, 'game.cart'), join(friend, 'saves')];
  await writeFiles(folder, files);
  const run = (...args: string[]) => runCli(args, { cwd: folder });
  return {
    folder,
    friend,
    cart,
    data,
    run,
    pack: (...args: string[]) => run('pack', '--out', cart, ...args),
    async serve(...args: string[]) {
      const server = await startServer({ data, args: [cart, ...args] });
      onTestFinished(() => server.stop());
      return server;
    },
  };
}

export async function unzip(path: string) {
  const zip = await openPromise(path);
  const files: Record<string, string> = {};
  for await (const entry of zip.eachEntry())
    files[entry.fileName] = (await buffer(await zip.openReadStreamPromise(entry))).toString('latin1');
  return files;
}

/** A cart that `pack` did not make. */
export function zipOf(files: Record<string, string>, manifest = {}) {
  const zip = new ZipFile();
  const about = { format: 1, madeWith: '0.3.0', name: 'game', files: Object.keys(files), ...manifest };
  for (const [path, text] of Object.entries({ 'cart.json': JSON.stringify(about), ...files }))
    zip.addBuffer(Buffer.from(text), path);
  zip.end();
  return buffer(zip.outputStream);
}
