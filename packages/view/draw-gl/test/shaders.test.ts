import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test('no smoothstep has its edges reversed, which GLSL leaves undefined', () => {
  const folder = new URL('../src/', import.meta.url);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
  const calls = files.flatMap((name) => [
    ...readFileSync(new URL(name, folder), 'utf8').matchAll(/smoothstep\((-?[\d.]+), (-?[\d.]+),/g),
  ]);
  expect(calls.length).toBeGreaterThan(5);
  expect(calls.filter(([, from, to]) => Number(from) >= Number(to)).map(([call]) => call)).toEqual([]);
});
