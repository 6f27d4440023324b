import { afterEach, expect, test, vi } from 'vitest';
import { createCache } from '../src/cache.ts';

afterEach(() => vi.useRealTimers());

function createRig(loadsMax = 10) {
  const loads = [];
  const [admitted, dropped] = [[], []];
  const load = (key) => new Promise((resolve, reject) => loads.push({ key, finish: () => resolve(key), reject }));
  const cache = createCache({ load, loadsMax, onChange() {}, onDrop: (key) => dropped.push(key) }, (key) =>
    admitted.push(key),
  );
  const round = (keys, idleMax = 0) => (keys.forEach(cache.want), cache.settle(idleMax));
  const finishAll = () => (loads.forEach(({ finish }) => finish()), new Promise(setImmediate));
  return { cache, loads, admitted, dropped, round, finishAll, started: () => loads.map(({ key }) => key) };
}

test('loads a few at a time in the order wanted, and never starts what is no longer wanted', async () => {
  const { round, finishAll, started } = createRig(2);
  expect(round(['a', 'b', 'c', 'd'])).toEqual({ wanted: 4, pending: 4 });
  round(['e', 'a', 'b', 'c'], 5);
  await finishAll();
  expect(started()).toEqual(['a', 'b', 'e', 'c']);
});

test('keeps only so many idle entries, dropping those longest unwanted', async () => {
  const { round, finishAll, dropped } = createRig();
  round(['a', 'b', 'c']);
  await finishAll();
  round(['a'], 2);
  expect(dropped).toEqual([]);
  round([], 1);
  expect(dropped).toEqual(['b', 'c']);
});

test('what is dropped while it loads is not admitted', async () => {
  const { round, finishAll, admitted } = createRig();
  round(['a', 'b']);
  round(['b']);
  await finishAll();
  expect(admitted).toEqual(['b']);
});

test('a failure is tried again, is waited for three times, and is reported once', async () => {
  vi.useFakeTimers();
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const { round, loads, cache } = createRig();
  const pending = [];
  for (let attempt = 0; attempt < 5; attempt++) {
    pending.push(round(['a']).pending);
    loads[attempt].reject(new Error('no link'));
    await vi.runAllTimersAsync();
  }
  round(['a']);
  loads[5].finish();
  await vi.runAllTimersAsync();
  expect(pending).toEqual([1, 1, 1, 0, 0]);
  expect(cache.want('a')).toBeDefined();
  expect(warn).toHaveBeenCalledOnce();
});

test('a refreshed entry serves until its successor comes, even if it is refreshed again on the way', async () => {
  const loads: ((value: string) => void)[] = [];
  const cache = createCache({
    load: () => new Promise<string>((done) => loads.push(done)),
    loadsMax: 1,
    onChange() {},
  });
  const round = () => [cache.want('hill'), cache.settle(0)][0];
  const arrive = async (value: string) => (loads.shift()!(value), await Promise.resolve(), round());
  round();
  await arrive('flat');
  cache.refresh('hill');
  expect(round()).toBe('flat');
  cache.refresh('hill');
  expect([await arrive('low'), await arrive('high'), loads.length]).toEqual(['low', 'high', 0]);
});
