import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rulePlugins } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { errorsIn } from '../plugins/support.ts';
import { SAMPLES, startTales } from './support.ts';

const GIFT = '* [A gift?]\n    ~ give("gem", 1)\n    Here.\n';
const NEWS = '* [Any news?] None.\n';
const tale = (choices: string, knot = 'menu') => `Hello.\n-> ${knot}\n=== ${knot}\n${choices}+ [Bye]\n- -> END\n`;

test('no edit gives a gift again, or takes away a choice that has not been made', async () => {
  const { world, visit, save } = await startTales({ 'aunt.ink': tale(GIFT + NEWS) });
  const edits = {
    'a comment': [`// Hers.\n${tale(GIFT + NEWS)}`, 'Any news?'],
    'a choice before it': [tale(`* [How are you?] Well.\n${GIFT}${NEWS}`), 'How are you?', 'Any news?'],
    'another order': [tale(NEWS + GIFT), 'Any news?'],
    'other words': [tale(`${NEWS}* [Something for me?]\n    ~ give("gem", 2)\n    Take them.\n`), 'Any news?'],
    'another gift': [tale(GIFT.replace('gem', 'key') + NEWS), 'Any news?'],
    'a second gift': [tale(`* [A coin?]\n    ~ give("coin", 1)\n${GIFT}`), 'A coin?'],
    'a new name for its knot': [tale(GIFT + NEWS, 'parlour'), 'Any news?'],
    'a gift moved into a knot': [
      `${tale(`${NEWS}* [A gift?] -> gift\n`)}=== gift\n~ give("gem", 1)\n-> END\n`,
      'Any news?',
    ],
    'cutting it': [tale(NEWS), 'Any news?'],
  };
  const [ada, bea] = [await visit('Ada'), await visit('Bea')];
  await ada.talk('aunt');
  await ada.answer('A gift?', 'Goodbye');
  // Each edit is made to the first version, and then taken back.
  for (const [name, [text, ...choices]] of Object.entries(edits)) {
    await save('aunt.ink', text);
    expect((await ada.talk('aunt')).choices, name).toEqual([...choices, 'Bye']);
    await ada.answer('Bye');
    await save('aunt.ink', tale(GIFT + NEWS));
    expect((await ada.talk('aunt')).choices, `${name}, taken back`).toEqual(['Any news?', 'Bye']);
    await ada.answer('Bye');
  }
  expect((await bea.talk('aunt')).choices).toEqual(['A gift?', 'Any news?', 'Bye']);
  expect([ada.pack, errorsIn(world)]).toEqual([{ gem: 1 }, []]);
});

test('a gift in a sequence is not given again either', async () => {
  const text = '{once:\n- ~ give("gem", 1)\n  Yours.\n}\n{One|Two|Three}.\n-> END\n';
  const { visit, save } = await startTales({ 'aunt.ink': text });
  const ada = await visit('Ada');
  await ada.talk('aunt');
  await save('aunt.ink', `{Hello|Hello again}.\n${text}`);
  expect([(await ada.talk('aunt')).text, ada.pack]).toEqual(['Hello.\nTwo.', { gem: 1 }]);
});

test('an open conversation goes on in the edited story, or starts again if its place is gone', async () => {
  const text = readFileSync(join(SAMPLES, 'dropped.ink'), 'utf8');
  const { visit, save } = await startTales({ 'dropped.ink': text });
  const [ada, bea] = [await visit('Ada'), await visit('Bea')];
  for (const heir of [ada, bea]) {
    await heir.talk('dropped');
    await heir.answer('Read it.');
  }
  await save(
    'dropped.ink',
    text.replace('* [Accept.]', '* [Refuse.] -> END\n* [Accept.]').replace('Yours', 'All yours'),
  );
  expect([(await ada.answer('Accept.')).text, ada.pack]).toEqual(['All yours.', { gem: 1 }]);

  await save('dropped.ink', 'A letter for you.\n* [Read it.]\n- ~ give("gem", 1)\nA gem falls out.\n-> END\n');
  expect((await bea.answer('Accept.')).choices).toEqual(['Read it.']);
  expect([(await bea.answer('Read it.')).text, bea.pack]).toEqual(['A gem falls out.', { gem: 1 }]);
});

/** As version 0.1.0 stored it, for someone who has had the sweets and opened the trunk of `aunt.ink`. */
const FIRST_MEMORY = {
  version: 1,
  digest: '75256d12',
  ink: {
    variablesState: { calls: 2, seen: { list: { 'seen.dog': 2 } } },
    visitCounts: {
      '': 1,
      '0.0.18': 2,
      '0.g-0': 2,
      '0.0.c-0': 1,
      '0.0.c-1': 1,
      attic: 1,
      'attic.0.c-0': 1,
      'attic.0.g-0': 1,
    },
    turnIndices: {},
    turnIdx: 2,
    storySeed: 31,
    previousRandom: 0,
  },
};

test('a memory of version 0.1.0 opens whole, even if the story is edited before its player is back', async () => {
  let storage;
  const plugins = rulePlugins.map((rule) =>
    rule.name === 'stories' ? { ...rule, setup: (ctx) => (({ storage } = ctx), rule.setup(ctx)) } : rule,
  );
  const text = readFileSync(join(SAMPLES, 'aunt.ink'), 'utf8');
  const { world, visit, save } = await startTales({ 'aunt.ink': text }, plugins);
  for (const name of ['Ada', 'Bea']) {
    const niece = await visit(name);
    storage.forPlayer(niece.player).set('aunt', FIRST_MEMORY);
    const added = name === 'Bea' ? ['Listen.'] : [];
    if (name === 'Bea') await save('aunt.ink', text.replace(/^\* \[(Any|Open the trunk)/gm, '* [Listen.] -> END\n$&'));
    expect(await niece.talk('aunt')).toMatchObject({
      text: 'Call 3, the third. You have seen the dog.',
      choices: [...added, 'The attic?'],
    });
    expect(await niece.answer('The attic?')).toMatchObject({
      text: 'Dust, for time 2.',
      choices: [...added, 'Open the window.', 'Go down.'],
    });
  }
  expect(errorsIn(world)).toEqual([]);
});
