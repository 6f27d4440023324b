import { expect, test } from 'vitest';
import { memoryFiles } from '../src/index.ts';

test('files in memory are read and listed as on a disk, and no path leaves their folder', () => {
  const folder = memoryFiles({ art: { 'a.txt': 'é', 'deep/er/b.bin': Uint8Array.of(7), 'deep/c.txt': '' } }).open(
    'art',
  );
  expect([folder.list('.'), folder.list('deep/')]).toEqual([
    ['a.txt', 'deep'],
    ['er', 'c.txt'],
  ]);
  expect([...folder.read('./deep/../a.txt'), ...folder.read('deep/er/b.bin')]).toEqual([0xc3, 0xa9, 7]);
  for (const path of ['../a.txt', '/a.txt', 'deep/../../a.txt'])
    expect(() => folder.read(path)).toThrow("outside the plugin's folder");
  expect(() => folder.read('constructor')).toThrow('There is no file "constructor"');
  expect(() => folder.list('dee')).toThrow('There is no folder "dee"');
});
