import { expect, test } from 'vitest';
import { insert, weenie } from './sql.ts';
import { useImporter } from './support.ts';

const { placementsOf, importRows, enter } = useImporter();
const [USE, TELL] = [7, 10];
const AT = [0, 96, 95, 55.5];
const ANSWERS = {
  12: 'done',
  13: 'not done',
  22: 'yes',
  23: 'no',
  27: 'on',
  28: 'off',
  30: 'alone',
  32: 'jumped',
  34: 'too few',
};
const MARKET = insert('event', ['name', 'state'], [['Market', 4]]);

async function speechOf(emotes, options = {}) {
  const speaker = weenie(30, 10, 'Ferryman', { bool: { 19: false }, emotes, ...options });
  return (await placementsOf([speaker, MARKET], [[30, ...AT]]))[0].props.text;
}

test.each([
  ['an item', [[76, 'Q']], 'no'],
  ["a fellowship's quest", [[58, 'Q']], 'alone'],
  ['fellows', [[59, 'Q', null, 2, 9]], 'too few'],
  ['bits that are on', [[102, 'Q']], 'not done'],
  ['bits that are off', [[103, 'Q']], 'done'],
  ["the speaker's own quest", [[80, 'Q']], 'not done'],
  [
    'a quest that it has just stamped',
    [
      [22, 'Q@why'],
      [21, 'Q'],
    ],
    'done',
  ],
  ['a quest that can be solved', [[20, 'Q']], 'done'],
  ['some solves', [[30, 'Q', null, 1, 5]], 'not done'],
  ['no solves', [[30, 'Q', null, 0, 0]], 'done'],
  ['a high level', [[36, 'Q', 25, 50, 999]], 'no'],
  ['a low level', [[36, 'Q', 25, 1, 10]], 'yes'],
  ['a skill', [[43, 'Q', 23, 100, null]], 'no'],
  ['room in the pack', [[89, 'Q']], 'yes'],
  ['an event that is off', [[51, 'Q']], 'off'],
  ['nothing, and jumps', [[67, 'Q']], 'jumped'],
])('someone who asks a newcomer for %s says what follows', async (_, actions, said) => {
  const branches = Object.entries(ANSWERS).map(([category, text]) => [Number(category), 'q', [TELL, text]]);
  expect(await speechOf([[USE, null, ...actions], ...branches])).toBe(said);
});

test('a number that a newcomer lacks has its own branch, and an event that is on is on', async () => {
  const emotes = [
    [USE, null, [36, 'Rank', 287, 1, 100], [51, 'Market']],
    [23, 'Rank', [TELL, 'Too low.']],
    [29, 'Rank', [TELL, 'You are no member.']],
    [27, 'Market', [TELL, 'It is market day.'], [51, 'Market']],
  ];
  expect(await speechOf(emotes)).toBe('You are no member.\nIt is market day.');
});

test('the likeliest greeting is taken', async () => {
  const greetings = [
    [0.01, 'Boo!'],
    [1, 'Hm.'],
    [0.8, 'Hello.'],
  ];
  expect(await speechOf(greetings.map(([chance, text]) => [USE, [null, chance], [TELL, text]]))).toBe('Hello.');
});

test("what players read has none of the server's placeholders", async () => {
  const lines = [
    '%n bows to %s.',
    'I am a %mt of level %ml, %tn.',
    'Q@%tqt',
    'Wait %CDtime.',
    '%tqc of %tqm.',
    'I take 5% off.',
  ];
  const said = await speechOf([[USE, null, ...lines.map((line) => [18, line])]], {
    int: { 25: 9 },
    string: { 5: 'Boatman' },
  });
  expect(said).toBe('Ferryman bows to traveller.\nI am a Boatman of level 9, traveller.\nI take 5% off.');
});

test('a book is read to its last page', async () => {
  const pages = [2, 0, 1].map((page) => [page, `Page ${page}. ${'Words and more words. '.repeat(80)}`]);
  const { file, placements } = await importRows(
    [weenie(30, 8, 'Diary', { d_i_d: { 1: 0x01000018 }, pages })],
    [[30, ...AT]],
  );
  expect(placements[0].traits.prompt).toBe('Read Diary');
  const { world, ada, seen } = await enter(file);
  ada.use(seen('Diary'));
  const read = [];
  for (const choice of ['Read on', 'Read on', 'Close']) {
    await world.tick(3);
    read.push(ada.dialog.text.trim());
    ada.answer(choice);
  }
  expect(read).toEqual(pages.toSorted(([a], [b]) => a - b).map(([, text]) => text.trim()));
});

test('someone who has words only for a fellowship says what a new one would hear', async () => {
  const emotes = [
    [USE, null, [58, 'Hunt']],
    [12, 'Hunt', [TELL, 'Well hunted.']],
    [13, 'Hunt', [TELL, 'Go and hunt.']],
  ];
  expect(await speechOf(emotes)).toBe('Go and hunt.');
});
