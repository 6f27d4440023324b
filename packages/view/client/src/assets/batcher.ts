export interface BatchRules<Item, Answer> {
  /** Items with the same key are asked for once. Keys also give the order within a batch. */
  keyOf(item: Item): string;
  /** Only items of one group share a batch. */
  groupOf(item: Item): string;
  countMax: number;
  /** Answers the first one or more of the items. */
  send(items: Item[]): Promise<Answer[]>;
}

interface Wanted<Item, Answer> {
  item: Item;
  waiters: { resolve(answer: Answer): void; reject(error: unknown): void }[];
}

/**
 * Gathers single requests into sorted batches, sent in waves. What is asked for during a wave waits for its end. The
 * batches then follow from what is needed and not from which reply came first, so a second visit asks for the same
 * URLs and finds them in the browser's cache.
 */
export function createBatcher<Item, Answer>(rules: BatchRules<Item, Answer>): (item: Item) => Promise<Answer> {
  const wanted = new Map<string, Wanted<Item, Answer>>();
  let running = false;

  function takeBatches(): Wanted<Item, Answer>[][] {
    const batches: Wanted<Item, Answer>[][] = [];
    const filling = new Map<string, Wanted<Item, Answer>[]>();
    for (const [, entry] of [...wanted].toSorted(([a], [b]) => (a < b ? -1 : 1))) {
      const group = rules.groupOf(entry.item);
      let batch = filling.get(group);
      if (!batch || batch.length === rules.countMax) {
        batch = [];
        batches.push(batch);
        filling.set(group, batch);
      }
      batch.push(entry);
    }
    wanted.clear();
    return batches;
  }

  async function sendBatch(batch: Wanted<Item, Answer>[]): Promise<void> {
    try {
      while (batch.length > 0) {
        const answers = await rules.send(batch.map(({ item }) => item));
        batch.splice(0, answers.length).forEach(({ waiters }, index) => {
          for (const waiter of waiters) waiter.resolve(answers[index]);
        });
      }
    } catch (error) {
      for (const waiter of batch.flatMap(({ waiters }) => waiters)) waiter.reject(error);
    }
  }

  async function runWaves(): Promise<void> {
    running = true;
    while (wanted.size > 0) {
      // Lets everyone who was just answered ask for what that answer refers to.
      await new Promise((resolve) => setTimeout(resolve));
      await Promise.all(takeBatches().map(sendBatch));
    }
    running = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      const key = rules.keyOf(item);
      const entry = wanted.get(key) ?? { item, waiters: [] };
      entry.waiters.push({ resolve, reject });
      wanted.set(key, entry);
      if (!running) void runWaves();
    });
}
