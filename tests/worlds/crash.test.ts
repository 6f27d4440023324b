import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { connect } from 'portalspace/client';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/fixture.ts';
import { createDice, FUZZ_SEED } from '../support/fuzz.ts';
import { startServer } from '../support/server.ts';

const KILLS = 50;
const NAMES = ['Ada', 'Bob', 'Cy', 'Di'];
const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

test(`${KILLS} SIGKILLs while bots travel, trade and drop conserve every coin (seed ${FUZZ_SEED})`, async () => {
  const options = {
    data: await scratchFolder(),
    plugins: pathOf('market/plugins'),
    args: ['--config', pathOf('market/portalspace.yaml')],
  };
  const { below } = createDice();
  const tokens = new Map<string, string>();
  const resumedIn = new Set<string>();
  let acknowledged = 0;
  let counted;

  for (let kills = 0; kills <= KILLS; kills++) {
    const server = await startServer(options);
    try {
      const bots = await Promise.all(NAMES.map((name) => connect(server.url, { name, token: tokens.get(name) })));
      const before = acknowledged;
      const trading = new Promise<void>((resolve) => {
        for (const [at, bot] of bots.entries()) {
          tokens.set(NAMES[at], bot.token);
          resumedIn.add(bot.world);
          bot.on('chat', ({ text }) => {
            if (text.startsWith('{')) counted = JSON.parse(text);
            if (!text.startsWith('saved ')) return;
            acknowledged = Math.max(acknowledged, Number(text.slice('saved '.length)));
            const pile = [...bot.entities.values()].find(({ look }) => look?.prompt);
            if (pile && below(3) === 0) bot.use(pile.id);
            if (acknowledged >= counted?.journeys + NAMES.length) resolve();
          });
        }
      });
      counted = undefined;
      bots[0].say('/open');
      await trading;
      expect(counted.coins, `after ${kills} kills`).toBe(1000 * NAMES.length);
      expect(counted.journeys, `after ${kills} kills`).toBeGreaterThanOrEqual(before + NAMES.length);
      await delay(below(120));
      expect(server.logs()).not.toMatch(/error|failed/i);
    } finally {
      await server.stop('SIGKILL');
    }
  }
  expect([...resumedIn].toSorted()).toEqual(['hills', 'lobby']);
  expect(counted.lying).toBeGreaterThan(0);
}, 600_000);
