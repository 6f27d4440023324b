import { expect, test } from 'vitest';
import { createDomain, ground, startMinds } from './support.ts';

async function startTrees() {
  const minds = await startMinds();
  const said: string[] = [];
  const say = (word: string, result = true) => ({ do: 'action', name: word, run: () => (said.push(word), result) });
  return { ...minds, said, say };
}
const sequence = (...children) => ({ do: 'sequence', children });
const selector = (...children) => ({ do: 'selector', children });
const wait = (seconds: number) => ({ do: 'wait', seconds });
const forEver = { do: 'idle' };

test('each node of a tree succeeds and fails as its name says', async () => {
  const { world, start, said, say } = await startTrees();
  start([
    sequence(
      selector({ do: 'condition', check: () => false }, say('a', false), say('b'), say('never')),
      { do: 'invert', child: sequence(say('c', false), say('never')) },
      { do: 'repeat', times: 2, child: say('d') },
      selector({ do: 'timeout', seconds: 0.3, child: forEver }, say('e')),
      { do: 'parallel', children: [sequence(wait(0.5), say('g')), say('f')] },
      { do: 'parallel', race: true, children: [forEver, say('h')] },
      { do: 'action', run: (mind) => mind.walk(ground(2, 0)) },
      { do: 'action', run: (mind) => said.push(`at ${Math.ceil(mind.entity.position.x)}`) },
      forEver,
    ),
  ]);
  await world.tick(150);
  expect(said.join()).toBe('a,b,c,d,d,e,f,g,h,at 2');
});

test('a cooldown passes the turn on, and an interrupted sequence goes on where it was', async () => {
  const { world, start, said, say } = await startTrees();
  const bark = { do: 'cooldown', seconds: 2, child: sequence(say('bark'), wait(0.3)) };
  start([bark, sequence(say('dig'), wait(3), say('bury'), forEver)]);
  await world.tick(130);
  expect(said).toEqual(['bark', 'dig', 'bark', 'bury']);
});

test("a machine moves on conditions, time and results, and holds today's behaviours", async () => {
  const { world, ctx, behaviours, start, said, say, inspect } = await startTrees();
  let isAlarmed = false;
  behaviours.offer(ctx, ground(0, 3), { name: 'ring', run: () => said.push('ring') });
  const states = {
    patrol: {
      behaviours: [{ do: 'patrol', route: [ground(30, 0)] }],
      transitions: [{ to: 'alert', when: () => isAlarmed }],
      exit: () => said.push('halt'),
    },
    alert: { behaviours: [{ do: 'use', offer: 'ring' }], transitions: [{ to: 'rest', on: 'success' }] },
    rest: { behaviours: [forEver], enter: () => said.push('sigh'), transitions: [{ to: 'over', after: 1 }] },
    over: { final: true },
  };
  const guard = start([sequence({ do: 'machine', initial: 'patrol', states }, say('done'), forEver)]);
  await world.until(() => guard.position.x > 2);
  expect(inspect(guard).Tree.children[0]).toMatchObject({ do: 'machine', state: 'patrol' });
  isAlarmed = true;
  await world.tick(120);
  expect([said, Math.round(guard.position.y)]).toEqual([['halt', 'ring', 'sigh', 'done'], 3]);
});

test('a state goes through JSON to another entity, which carries on from there', async () => {
  const { world, ctx, behaviours, start, said, say } = await startTrees();
  const { plan, action, done } = createDomain();
  const slow = { name: 'bake', needs: { dough: true }, gives: { bread: true }, run: (mind) => mind.wait(60) };
  const buy = { name: 'buy', gives: { bread: true }, run: () => done.push('buy') < 0 };
  const baking = plan([{ name: 'bread', want: { bread: true } }], [buy, action('knead', {}, { dough: true }), slow]);
  const states = {
    waking: { behaviours: [say('yawn')], transitions: [{ to: 'working', on: 'success' }] },
    working: { behaviours: [sequence(say('wash'), baking)] },
  };
  const list = [{ do: 'machine', initial: 'waking', states }, forEver];
  const first = start(list);
  await world.tick(40);
  const state = behaviours.stateOf(first)!;
  expect(JSON.parse(JSON.stringify(state))).toStrictEqual(state);
  ctx.storage.set('mind', state);
  first.remove();

  const second = start(list, ground(5, 5));
  behaviours.restore(second, ctx.storage.get('mind')!);
  expect(behaviours.stateOf(second)).toEqual(state);
  await world.tick(90);
  expect([said, done]).toEqual([
    ['yawn', 'wash'],
    ['buy', 'knead'],
  ]);
  expect(behaviours.stateOf(second)!.behaviours[0].children![0].children![1].steps).toEqual(['bake']);

  const other = start([sequence(say('other'), forEver)]);
  behaviours.restore(other, { ...state, behaviours: [{ do: 'sequence', at: 9, children: 3 }, 'junk'] });
  await world.tick(10);
  expect(said.at(-1)).toBe('other');
});

test('mistakes are named, and a check that throws is reported once', async () => {
  const { world, start, complaints } = await startTrees();
  const states = { calm: { transitions: [{ to: 'angry' }] } };
  expect(() => start([{ do: 'machine', initial: 'calm', states }])).toThrow(
    'The state "calm" leads to "angry", and there is no such state. There are: calm.',
  );
  const endless = sequence();
  endless.children.push(endless);
  expect(() => start([endless])).toThrow('one holds itself');
  expect(() => start([{ do: 'guard', check: () => true }])).toThrow('The "child" of a guard');
  start([{ do: 'condition', check: (mind) => mind.target.name }]);
  await world.tick(30);
  expect(complaints()).toEqual([expect.stringContaining('The "check" of a condition threw')]);
});
