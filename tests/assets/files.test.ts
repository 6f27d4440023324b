import { openAssets } from '@portalspace/client';
import { memorySource } from '@portalspace/dats';
import { expect, test } from 'vitest';
import { serveAssets } from './support.ts';

const ODD_NAME = '../chunk/1 & 2?é#';
const CONTENTS = new Map([
  [ODD_NAME, new Uint8Array(50_000).fill(7)],
  ['empty', new Uint8Array()],
]);

test("a client fetches a world's files by name, and the server reads and compresses each once", async () => {
  const reads: string[] = [];
  const read = async (name: string) => (reads.push(name), CONTENTS.get(name));
  const { library, get } = await serveAssets(memorySource({}), { read });
  const { fetchFile } = openAssets(library);
  expect(await Promise.all([ODD_NAME, ODD_NAME, 'empty', 'absent'].map(fetchFile))).toEqual([
    CONTENTS.get(ODD_NAME),
    CONTENTS.get(ODD_NAME),
    new Uint8Array(),
    undefined,
  ]);
  const { headers } = await get(`v1/file?name=${encodeURIComponent(ODD_NAME)}`);
  expect(Number(headers.get('content-length'))).toBeLessThan(500);
  expect(headers.get('cache-control')).toContain('immutable');
  expect(reads.filter((name) => name === ODD_NAME)).toHaveLength(1);
  expect((await get('v1/file')).status).toBe(400);
  await expect(openAssets({ ...library, url: library.url.replace('one', 'old') }).fetchFile('empty')).rejects.toThrow(
    '404',
  );
});
