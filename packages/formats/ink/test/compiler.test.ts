import { expect, test } from 'vitest';
import { compileInk } from '../src/index.ts';

const sourceOf = (text: string) => ({ file: 'tale.ink', texts: new Map([['tale.ink', text]]), functions: {} });
const rooms = Array.from({ length: 300 }, (_, index) => `=== room${index}\nA room.\n+ [Leave.] -> END\n`).join('');

test('the event loop runs on while a story is compiled', async () => {
  let turns = 0;
  const timer = setInterval(() => turns++);
  const { starts } = await compileInk(sourceOf(`-> room0\n${rooms}`));
  clearInterval(timer);
  expect(starts).toHaveLength(300);
  expect(turns).toBeGreaterThan(5);
});

test('a story that takes too long is refused by name, and the next one compiles', async () => {
  const slow = compileInk(sourceOf(`-> room0\n${rooms}`), 1);
  const next = compileInk(sourceOf('-> inn.cellar\n=== inn\n= cellar\nDark.\n-> END\n'));
  await expect(slow).rejects.toThrow('tale.ink: compiling it took over 0.001 s');
  expect((await next).starts).toEqual(['inn', 'inn.cellar']);
});
