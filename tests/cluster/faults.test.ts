import { describe, expect, test } from 'vitest';
import { Books } from '../../apps/bench/src/faults/books.ts';
import { itemsOf } from '../../apps/bench/src/faults/deeds.ts';
import { runOrdeal } from '../../apps/bench/src/faults/ordeal.ts';
import { canRunCluster } from '../support/cluster.ts';
import { scratchFolder } from '../support/fixture.ts';

test('the books find a lost write, a doubled item and a second owner', () => {
  const books = new Books();
  books.enter('Ada', { number: 1, pid: 1, isAmnesic: false, stamp: 'market 1' });
  books.enter('Ada', { number: 2, pid: 2, isAmnesic: false, stamp: 'market 2' });
  const inMarket = (key: string, value: unknown, playerName?: string) => ({ world: 'market', playerName, key, value });
  expect(
    books.close([
      inMarket('items', itemsOf('Ada'), 'Ada'),
      inMarket('done', [1], 'Ada'),
      inMarket('items', ['Ada 0']),
      inMarket('deeds', 2),
      inMarket('reign/first', { beats: 8 }),
      inMarket('reign/second', { beats: 1, after: { id: 'first', beats: 7 } }),
    ]),
  ).toEqual({
    lostWrites: ["Ada's request 2 was acknowledged, and is not saved."],
    doubledItems: ['There are 2 of the item Ada 0.'],
    doubleOwners: ['An owner of market committed after it was replaced.'],
  });
});

describe.skipIf(!canRunCluster())('a cluster of real nodes', () => {
  test('loses nothing through 12 faults under trading and travel (seed 1)', { timeout: 400_000 }, async () => {
    const verdict = await runOrdeal({ faults: 12, seed: 1, folder: await scratchFolder() });
    expect(verdict).toMatchObject({ lostWrites: [], doubledItems: [], doubleOwners: [], otherProblems: [] });
    expect(verdict.acknowledgedWrites).toBeGreaterThan(100);
    expect(verdict.journeys).toBeGreaterThan(5);
  });
});
