import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { signatureOf } from '@portalspace/common/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { PluginFolder, watchFiles } from '../src/index.ts';

const PATIENCE = { timeout: 60_000 };

function createFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'portalspace-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test.each(['events', 'polling'])('%s alone find a file that is made, saved, replaced and removed', async (way) => {
  if (way === 'events') vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const path = join(createFolder(), 'a.txt');
  let changes = 0;
  const paths = way === 'events' ? [path] : [];
  const stop = watchFiles({ paths, signature: () => signatureOf(path), onChange: () => changes++ });
  onTestFinished(stop);
  const steps = [
    () => writeFileSync(path, 'one'),
    () => writeFileSync(path, 'three'),
    () => (writeFileSync(`${path}.new`, 'seven'), renameSync(`${path}.new`, path)),
    () => rmSync(path),
  ];
  for (const [index, step] of steps.entries()) {
    const before = changes;
    step();
    // oxlint-disable-next-line no-unmodified-loop-condition
    while (changes === before) await new Promise((resolve) => setTimeout(resolve, 10));
    expect(changes).toBe(index + 1);
  }
});

test('a plugins folder is followed before it exists, and after a spell in which it cannot be listed', async () => {
  const root = join(createFolder(), 'plugins');
  const seen: string[] = [];
  const stop = new PluginFolder(root).watch(
    async (offers) => void seen.push(...Array.from(offers.values(), (offer) => (offer ? 'loaded' : 'removed'))),
    (error) => seen.push(error.code),
  );
  onTestFinished(stop);
  writeFileSync(root, 'not a folder');
  await expect.poll(() => seen, PATIENCE).toEqual(['ENOTDIR']);
  rmSync(root);
  mkdirSync(join(root, 'a'), { recursive: true });
  writeFileSync(join(root, 'a/index.ts'), 'export default {};');
  await expect.poll(() => seen, PATIENCE).toEqual(['ENOTDIR', 'loaded']);
  rmSync(root, { recursive: true });
  await expect.poll(() => seen, PATIENCE).toEqual(['ENOTDIR', 'loaded', 'removed']);
});
