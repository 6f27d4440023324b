import { expect, test } from 'vitest';
import { errorsIn, plugin, startProbe, startWorld } from './support.ts';

const wide = (count: number) => '𠮷'.repeat(count);
const item = { type: 'text', text: '' } as const;
const warningsIn = ({ logs }: { logs: { level: string; message: string }[] }) =>
  logs.filter(({ level }) => level === 'warn').map(({ message }) => message);

test('limits count characters, wherever in Unicode they are', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada, player] = await join('Ada');
  ctx.storage.set(wide(256), 1);
  expect(() => ctx.storage.set(wide(257), 1)).toThrow('up to 256 characters');
  ctx.ui.show(player, wide(128), { type: 'text', text: wide(4096) });
  ada.say(wide(500));
  await world.tick(3);
  expect(JSON.stringify(ada.hud)).toContain(`"${wide(4096)}"`);
  expect(ada.messages.join()).toContain(wide(500));
  expect([...warningsIn(world), ...errorsIn(world)]).toEqual([]);
});

test('a text that is cut says so, and its plugin is told once', async () => {
  const chatty = plugin('chatty', (ctx) =>
    ctx.commands.add('long', { help: '', run: ({ player }) => player.tell(wide(8193)) }),
  );
  const world = await startWorld([chatty]);
  const ada = await world.join('Ada');
  ada.say('/long');
  ada.say('/long');
  await world.tick(3);
  expect(ada.messages).toEqual(Array(2).fill(`${wide(8191)}…`));
  expect(warningsIn(world)).toEqual([expect.stringMatching(/^Plugin chatty, in \/long: .* cut to 8192 characters/)]);
});

test('lines that do not fit in the log are counted', async () => {
  const world = await startWorld([
    plugin('loud', (ctx) => ctx.time.after(0, () => Array.from({ length: 10_007 }, () => ctx.log.debug('x')))),
  ]);
  await world.tick(3);
  expect(warningsIn(world)).toEqual(['Plugin loud logged too much at once, and 7 lines were dropped.']);
});

test('HUD keys are counted for a plugin as they are shown, and are free again when their player has left', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada, player] = await join('Ada');
  const fill = (prefix: string) => {
    for (let i = 0; i < 10_000; i++) ctx.ui.show(player, prefix + i, item);
  };
  expect(() => ctx.transaction(() => [fill('a'), ctx.scope().ui.show(player, 'more', item)])).toThrow('10000 keys');
  fill('b');
  ctx.ui.show(player, 'b1', item);
  ada.leave();
  await world.tick(3);
  ctx.ui.show('everyone', 'more', item);
  expect(errorsIn(world)).toEqual([]);
});
