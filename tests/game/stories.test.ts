import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Inventory, Quests, rulePlugins, Stories } from 'portalspace/plugins';
import { expect, onTestFinished, test } from 'vitest';
import { errorsIn, plugin, startWorld } from '../plugins/support.ts';

const HERMIT = `VAR visits = 0
~ visits++
Visit {visits}, {player_name()}.
-> menu
=== menu
* [A gift?]
    ~ give("shell", 2)
    ~ start_quest("beach")
    Here.
    -> menu
+ [Bye] -> END
`;
const steps = (...ids: string[]) => ids.map((id) => ({ id, text: `Do ${id}`, marker: { at: '5,5', label: id } }));

async function startHut(files: Record<string, string | Buffer>) {
  const folder = mkdtempSync(join(tmpdir(), 'portalspace-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'stories'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, 'stories', name), text);
  const services = {};
  const hut = (questSteps) =>
    plugin(
      'hut',
      async (ctx) => {
        Object.assign(services, { ctx, inventory: ctx.services.get(Inventory), quests: ctx.services.get(Quests) });
        services.inventory.define(ctx, { shell: { name: 'Shell' } });
        services.quests.define(ctx, { beach: { title: 'The Beach', steps: questSteps } });
        ctx.placements.add({
          key: 'hermit',
          archetype: 'npc',
          position: '0,2',
          props: { story: 'Hermit' },
          traits: { name: 'Hermit' },
        });
        await ctx.services.get(Stories).load(ctx, 'stories');
      },
      { folder, dependencies: ['inventory', 'quests', 'stories'] },
    );
  const world = await startWorld([...rulePlugins, hut(steps('one', 'two'))]);
  async function talk(player, ...answers: string[]) {
    player.use(world.entities.find({ archetype: 'npc' })[0]);
    await world.tick(2);
    for (const answer of answers) {
      player.answer(answer);
      await world.tick(3);
    }
    return player.dialog;
  }
  async function save(name: string, text: string) {
    const { length } = world.logs;
    writeFileSync(join(folder, 'stories', name), text);
    await world.until(() => world.logs.length > length);
  }
  return { world, services, hut, talk, save };
}

test('a story gives items, starts quests, and remembers each player across a restart', async () => {
  const { world, services, talk } = await startHut({ 'hermit.ink': HERMIT });
  expect(await talk(await world.join('Ada'), 'A gift?')).toEqual({ title: 'Hermit', text: 'Here.', choices: ['Bye'] });
  await world.restart();
  const [ada, bea] = [await world.join('Ada'), await world.join('Bea')];
  expect(await talk(ada)).toMatchObject({ text: 'Visit 2, Ada.', choices: ['Bye'] });
  expect(await talk(bea)).toMatchObject({ text: 'Visit 1, Bea.', choices: ['A gift?', 'Bye'] });
  expect([ada, bea].map(services.inventory.packOf)).toEqual([{ shell: 2 }, {}]);
  expect(ada.hud).toMatchObject({
    'quests/beach': { title: 'The Beach', rows: [{ text: 'Do one' }] },
    'quests/beach/marker': { label: 'one' },
  });

  // Answering and starting again in one tick gets no second gift, and walking off ends the talk.
  bea.answer('A gift?');
  if ((await talk(bea)).choices.includes('A gift?')) bea.answer('A gift?');
  bea.setInput({ forward: 1, run: true, heading: 180 });
  await world.tick(60);
  expect([services.inventory.packOf(bea), bea.dialog, errorsIn(world)]).toEqual([{ shell: 2 }, undefined, []]);
});

test('an edit takes effect on saving and keeps what still fits, and a bad one names its line', async () => {
  const first =
    'VAR mood = 1\nLIST seen = sun, moon\nVAR where = -> menu\n~ mood = 2\n~ seen += (sun, moon)\n~ where = -> menu.gone\n';
  const { world, talk, save } = await startHut({ 'hermit.ink': `${first}${HERMIT}= gone\n-> END\n` });
  const ada = await world.join('Ada', { role: 'admin' });
  await talk(ada, 'A gift?');

  await save('hermit.ink', HERMIT.replace('Here.\n    -> menu', 'Here.\n    -> nowhere'));
  expect(errorsIn(world)).toEqual([expect.stringMatching(/hermit\.ink:10: .*nowhere[^]*previous version/)]);
  expect([ada.messages, (await talk(ada)).text]).toEqual([errorsIn(world), 'Visit 2, Ada.']);

  const second = 'VAR visits = 0\nVAR mood = "calm"\nLIST seen = star, (comet), moon\nVAR where = -> menu\n';
  await save(
    'hermit.ink',
    `${second}{visits} {mood} {seen} {LIST_VALUE(seen)} {menu}\n-> where\n=== menu\n* [Something new] -> END\n`,
  );
  expect(await talk(ada)).toMatchObject({ text: '2 calm moon 3 2', choices: ['Something new'] });
});

test.for([
  ['an unknown item', 'Hello.\n~ give("shel", 1)\n', /hermit\.ink:2: There is no item "shel"/],
  [
    'an endless loop',
    'Hello.\n-> round\n=== round\n~ temp x = 1\n-> round\n',
    /hermit\.ink:\d: the story goes round and round/,
  ],
  ['a missing file', 'Hello.\nINCLUDE absent.ink\n', /hermit\.ink:2: .*absent\.ink/],
])('%s is reported with its place, and the rules run on', async ([, text, message]) => {
  const { world, talk, save } = await startHut({ 'hermit.ink': text });
  const ada = await world.join('Ada');
  await talk(ada);
  expect(errorsIn(world)[0]).toMatch(message);
  await save('hermit.ink', HERMIT);
  expect((await talk(ada)).text).toBe('Visit 1, Ada.');
});

test('a story reads the same as Windows saves it, and can include another', async () => {
  const [head, tail] = HERMIT.replaceAll('\n', '\r\n').split(/(?====)/, 2);
  const { world, talk } = await startHut({
    'HERMIT.INK': `\uFEFFINCLUDE Menu.ink\r\n${head}`,
    'menu.ink': Buffer.from(`\uFEFF${tail}`, 'utf16le'),
  });
  expect([await talk(await world.join('Ada'), 'A gift?'), errorsIn(world)]).toMatchObject([{ text: 'Here.' }, []]);
});

test('progress follows a step when steps are added, and starts again when it is gone', async () => {
  const { world, services, hut } = await startHut({});
  const client = await world.join('Ada');
  const ada = services.ctx.players.find('Ada');
  expect([
    services.quests.start(ada, 'beach'),
    services.quests.start(ada, 'beach'),
    services.quests.advance(ada, 'beach'),
  ]).toEqual([true, false, true]);
  for (const { ids, now } of [
    { ids: ['zero', 'one', 'two'], now: 'two' },
    { ids: ['first', 'last'], now: 'first' },
  ]) {
    await world.reload(hut(steps(...ids)));
    await world.tick(3);
    expect([services.quests.stepOf(ada, 'beach'), client.hud['quests/beach'].rows.at(-1).text]).toEqual([
      now,
      `Do ${now}`,
    ]);
  }
});
