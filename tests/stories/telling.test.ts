import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { errorsIn } from '../plugins/support.ts';
import { SAMPLES, startTales } from './support.ts';

const DROPPED = readFileSync(join(SAMPLES, 'dropped.ink'), 'utf8');
const range = (length: number) => Array.from({ length }, (_, index) => index);

test('whatever cuts a conversation short, it goes on from there and gives its reward once', async () => {
  const { visit } = await startTales({ 'dropped.ink': DROPPED });
  for (const [index, name] of Object.keys((await visit('First')).interruptions).entries()) {
    const heir = await visit(`Heir${index}`);
    await heir.talk('dropped');
    await heir.answer('Read it.');
    await heir.interruptions[name]();
    expect(await heir.talk('dropped'), name).toMatchObject({ text: 'It names you as heir.', choices: ['Accept.'] });
    expect((await heir.answer('Accept.')).text).toBe('Yours.');
    await heir.interruptions[name]();
    expect((await heir.talk('dropped')).choices, name).toEqual(['Goodbye']);
    expect(heir.pack, name).toEqual({ gem: 1 });
    heir.client.leave();
  }
});

test('a story that runs out of choices says its lines, and its author is told once', async () => {
  const { world, visit } = await startTales({ 'post.ink': '-> post\n=== post\nA letter.\n* [Read it.] -> END\n' });
  const ada = await visit('Ada');
  await ada.talk('post');
  await ada.answer('Read it.');
  for (const _ of range(2)) expect((await ada.talk('post')).text).toBe('A letter.');
  expect(errorsIn(world)).toEqual([expect.stringMatching(/post\.ink:\d: ran out of content/)]);
});

test('a link that comes back is asked again without a word, and last words wait for their reader', async () => {
  const { world, visit } = await startTales({
    'safe.ink': 'Well?\n-> ask\n=== ask\n* [The code?] 4711. -> ask\n+ [Bye] -> END\n',
    'dropped.ink': DROPPED,
  });
  const ada = await visit('Ada');
  await ada.talk('dropped');
  await ada.answer('Read it.');
  await ada.interruptions['a dropped link']();
  await world.tick(3);
  expect(ada.client.dialog.choices).toEqual(['Accept.']);

  for (const [story, choice, text] of [
    ['dropped', 'Accept.', 'Yours.'],
    ['safe', 'The code?', '4711.'],
  ]) {
    await ada.talk(story);
    await ada.answer(choice);
    ada.client.disconnect();
    await world.tick(3);
    await ada.interruptions['a restart']();
    expect((await ada.talk(story)).text).toBe(text);
  }
});

test('choices with the same text are told apart, and a test player picks one by its index', async () => {
  const ada = await (await startTales(SAMPLES)).visit('Ada');
  for (const [index, text] of ['Empty.', 'Treasure.'].entries()) {
    expect((await ada.talk('same-text')).choices).toEqual(['Open it.', 'Open it.']);
    expect(() => ada.client.answer(2)).toThrow('There is no choice 2. They go from 0 to 1.');
    expect((await ada.answer(index)).text).toBe(text);
  }
});

test('a story includes from a subfolder, in any spelling, and follows an edit there', async () => {
  const { world, visit, save } = await startTales(join(SAMPLES, 'include'));
  const ada = await visit('Ada');
  const greeting = readFileSync(join(SAMPLES, 'include/parts/greeting.ink'), 'utf8').split('\n')[1];
  expect((await ada.talk('main')).text).toBe(greeting);
  await save('main.ink', '\uFEFFINCLUDE .\\Parts\\Greeting.ink\r\n-> greeting\r\n');
  await save('parts/greeting.ink', '\uFEFF=== greeting\r\nGood evening.\r\n-> END');
  expect([(await ada.talk('main')).text, errorsIn(world)]).toEqual(['Good evening.', []]);
});

test('a shop that is left starts from its greeting, and a choice is not offered on what was true earlier', async () => {
  const { visit, services } = await startTales({
    'shop.ink': 'Welcome.\n- (stall)\n+ [Prices?] High. -> stall\n+ [Bye] -> END\n',
    'gate.ink': 'Halt.\n+ [Let me in.]\n- A key?\n+ {has("key")} [Here.] Pass.\n+ [No.]\n- -> END\n',
  });
  const ada = await visit('Ada');
  await ada.talk('shop');
  await ada.answer('Prices?');
  await ada.interruptions.escape();
  expect((await ada.talk('shop')).text).toBe('Welcome.');

  await ada.talk('gate');
  expect((await ada.answer('Let me in.')).choices).toEqual(['No.']);
  await ada.interruptions.escape();
  services().inventory.add(ada.player, 'key');
  await ada.talk('gate');
  expect((await ada.answer('Let me in.')).choices).toEqual(['Here.', 'No.']);
});

test('a turn that fails gives nothing, takes nothing and uses up no choice', async () => {
  const text = `Well?
* [Trade.]
    ~ take("coin", 2)
    ~ give("axe", 1)
    ~ start_quest("errand")
    ~ note("traded")
    ~ give("jem", 1)
    Done.
- -> END
`;
  const { world, visit, save, services } = await startTales({ 'trade.ink': text });
  const ada = await visit('Ada');
  const { inventory, quests } = services();
  const holdings = () => [ada.pack, quests.stepOf(ada.player, 'errand'), ada.notes];
  inventory.add(ada.player, 'coin', 2);
  await ada.talk('trade');
  expect(await ada.answer('Trade.')).toBeUndefined();
  await world.tick(30);
  expect(holdings()).toEqual([{ coin: 2 }, undefined, []]);
  expect(ada.client.hud).not.toHaveProperty(['quests/errand']);
  expect(errorsIn(world)).toEqual([expect.stringContaining('trade.ink:7: There is no item "jem"')]);
  expect(ada.client.messages.at(-1)).toMatch(/You have lost nothing/);

  await save('trade.ink', text.replace('jem', 'gem'));
  await ada.talk('trade');
  await ada.answer('Trade.');
  expect(holdings()).toEqual([{ axe: 1, gem: 1 }, 'one', ['traded']]);
});

test('a long turn is told whole over several ticks, with all its choices, and gives once', async () => {
  const choices = range(100).map((index) => `Door ${index} ${'very '.repeat(60)}far`);
  const { world, visit } = await startTales({
    'long.ink': `VAR n = 0
~ give("gem", 1)
- (next)
~ n++
Line {n}.
{n < 3000: -> next}
${choices.map((choice, index) => `+ [${choice}] Room ${index}. -> END`).join('\n')}
`,
  });
  const ada = await visit('Ada');
  await ada.talk('long');
  await world.until(() => ada.client.dialog ?? errorsIn(world)[0]);
  expect(errorsIn(world)).toEqual([]);
  const text = range(3000).map((index) => `Line ${index + 1}.`);
  expect(ada.client.dialog).toMatchObject({ text: text.join('\n'), choices });
  expect([(await ada.answer(99)).text, ada.pack]).toEqual(['Room 99.', { gem: 1 }]);
});

test('a memory that is larger than a stored value is kept whole', async () => {
  const { world, visit } = await startTales({
    'hoard.ink': `VAR heap = "0123456789"
VAR copy = ""
- (double)
~ heap += heap
{double < 16: -> double}
~ copy = heap
Piled.
+ [Count.] {heap == copy} {double} {heap ? "90"}. -> END
`,
  });
  const ada = await visit('Ada');
  await ada.talk('hoard');
  await ada.interruptions['a restart']();
  await ada.talk('hoard');
  expect([(await ada.answer('Count.')).text, errorsIn(world)]).toEqual(['true 16 true.', []]);
});

test('an admin can make a story forget them', async () => {
  const { world, visit } = await startTales({ 'dropped.ink': DROPPED });
  const ada = await visit('Ada', 'admin');
  await ada.talk('dropped');
  await ada.answer('Read it.');
  ada.client.say('/forget dropped');
  await world.tick(3);
  expect((await ada.talk('dropped')).choices).toEqual(['Read it.']);
});
