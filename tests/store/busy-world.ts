// A process for crash.test.ts to kill: the real runtime and store, with no sockets and no pause between ticks.
// Each tick writes its number to every one of its keys, and moves a token from one key to the next.
import { writeSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Runtime } from '@portalspace/runtime';
import { openStore } from '@portalspace/store';

const KEYS = 300;
const [folder, worker] = process.argv.slice(2);
const report = (line: object) => writeSync(1, `${JSON.stringify(line)}\n`);
const log = { debug() {}, info() {}, warn: console.error, error: console.error };

async function run() {
  const store = await openStore({ folder, worker: pathToFileURL(worker), log });
  const runtime = new Runtime({ seed: 1, spawn: { x: 0, y: 0 }, log, storage: await store.openWorld('busy') });
  const storage = runtime.saves.storageOf('busy');
  const owners = [storage, storage.forPlayer({ id: 1 })];
  const found = owners.flatMap((values) => values.keys('key').map((key) => values.get<{ tick: number }>(key)!.tick));
  const clock = Math.round(runtime.saves.startAgeSeconds * 30);
  report({ found: [...new Set(found)], keys: found.length, tokens: storage.keys('token'), clock });

  for (let tick = clock + 1; ; tick++) {
    for (let key = 0; key < KEYS; key++) owners[key % 2].set(`key ${key}`, { tick, padding: 'x'.repeat(tick % 400) });
    if (tick % 3 === 0) void storage.flush().then(() => report({ acknowledged: tick }));
    storage.delete(`token ${tick - 1}`);
    storage.set(`token ${tick}`, true);
    runtime.tick();
    await delay(0);
  }
}
void run();
