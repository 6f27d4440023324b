import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { distance } from 'portalspace';
import { Combat, Creatures, Npcs, rulePlugins } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { writeFiles } from '../carts/support.ts';
import { startWorld } from '../plugins/support.ts';
import { lua, startScripts } from '../scripts/support.ts';
import { scratchFolder } from '../support/fixture.ts';
import { createDomain, ground, startMinds } from './support.ts';

const warm = [{ name: 'keep warm', want: { warm: true } }];

function woodcutter() {
  const domain = createDomain({ hasAxe: false });
  const { action } = domain;
  const actions = [
    action('gather sticks', {}, { wood: true }, 8),
    action('fetch axe', { hasAxe: false }, { hasAxe: true }, 2),
    action('chop', { hasAxe: true }, { wood: true }, 4),
    action('light fire', { wood: true }, { warm: true, wood: false }),
  ];
  return { ...domain, actions };
}

/** Its one action walks to (0, 30) by the entity's own `walkTo`. */
function traveller() {
  const outcomes: string[] = [];
  const run = async ({ entity }) => void outcomes.push(await entity.walkTo(ground(0, 30)));
  const sense = ({ entity }) => ({ there: entity.position.y > 29 });
  const actions = [{ name: 'travel', gives: { there: true }, run }];
  return { outcomes, plan: { do: 'plan', sense, goals: [{ want: { there: true } }], actions } };
}

test('it takes the cheapest way, passes the turn on, and plans again when the facts change', async () => {
  const { world, start, inspect, complaints } = await startMinds();
  const { facts, done, plan, actions } = woodcutter();
  const entity = start([plan(warm, actions), { do: 'idle' }]);
  await world.until(() => done.length === 1);
  expect(inspect(entity).Plan).toMatchObject({ wants: 'keep warm', meansTo: ['chop', 'light fire'] });
  facts.wood = true;
  await world.tick(30);
  expect(done).toEqual(['fetch axe', 'light fire']);
  expect(inspect(entity)).toMatchObject({ Behaviour: { doing: 'idle' }, Plan: { wants: 'nothing' } });
  facts.warm = false;
  await world.tick(30);
  expect([done.slice(2), complaints()]).toEqual([['chop', 'light fire'], []]);
});

test.each([
  ['returns false', () => false, []],
  ['resolves with false', () => Promise.resolve(false), []],
  ['throws', () => JSON.parse('{'), [expect.stringContaining('The action "chop" threw')]],
  ['rejects', () => Promise.reject(new Error('Blunt.')), [expect.stringContaining('"chop" threw: Blunt.')]],
])('an action that %s leads to another way', async (_, run, expected) => {
  const { world, start, complaints } = await startMinds();
  const { facts, done, plan, actions } = woodcutter();
  actions[2].run = run;
  start([plan(warm, actions)]);
  await world.tick(90);
  facts.warm = false;
  await world.tick(30);
  expect(done).toEqual(['fetch axe', 'gather sticks', 'light fire', 'gather sticks', 'light fire']);
  expect(complaints()).toEqual(expected);
});

test('the only way is tried again after longer and longer pauses, in which the turn passes on', async () => {
  const { world, ctx, start, complaints } = await startMinds();
  const tries: number[] = [];
  let turns = 0;
  const actions = [{ name: 'rub sticks', gives: { warm: true }, run: () => tries.push(ctx.time.seconds) < 0 }];
  start([{ do: 'plan', goals: warm, actions }, () => () => ++turns > 0]);
  await world.tick(600);
  expect(tries.slice(1).map((at, i) => Math.floor(at - tries[i] + 0.01))).toEqual([2, 4, 8]);
  expect([turns > 80, complaints()]).toEqual([true, []]);
});

test('facts that are never sensed hold until the plan ends, and free actions are not taken idly', async () => {
  const { world, start } = await startMinds();
  const done: string[] = [];
  const action = (name, needs, gives) => ({ name, needs, gives, cost: 0, run: () => done.push(name) });
  const actions = [
    action('pace', { at: 'well' }, { at: 'gate' }),
    action('go', {}, { at: 'well' }),
    action('draw', { at: 'well', buckets: 0 }, { buckets: 1 }),
  ];
  start([
    { do: 'plan', sense: () => ({ buckets: +done.includes('draw') }), goals: [{ want: { buckets: 1 } }], actions },
  ]);
  await world.tick(40);
  expect(done).toEqual(['go', 'draw']);
});

test('a goal that nothing can reach is reported once for a whole herd, and the next is pursued', async () => {
  const { world, ctx, inspect, complaints } = await startMinds();
  const { done, plan, actions } = woodcutter();
  const behaviours = [plan([{ name: 'fly', want: { wings: 2 } }, ...warm], actions)];
  ctx.services.get(Creatures).define(ctx, { imp: { name: 'Imp', model: 'bundled:slime', health: 5, behaviours } });
  const imps = [1, 2, 3].map((x) => ctx.entities.spawn({ archetype: 'imp', at: ground(x, 0) }));
  await world.tick(120);
  expect(complaints()).toEqual([expect.stringContaining('Imp to the goal "fly" (wings: 2)')]);
  expect([done.at(-1), inspect(imps[2]).Plan.outOfReach]).toEqual(['light fire', ['fly']]);
});

test('a more urgent goal cuts an action short, and nothing after its wait happens', async () => {
  const { world, start } = await startMinds();
  const { facts, done, plan, action } = createDomain({ fed: true });
  async function nap(mind) {
    mind.onEnd(() => done.push(mind.interrupted ? 'woken' : 'wakes'));
    await mind.wait(3);
    facts.rested = done.push('rested') > 0;
  }
  const actions = [{ name: 'nap', gives: { rested: true }, run: nap }, action('eat', {}, { fed: true })];
  start([plan([{ want: { fed: true } }, { want: { rested: true } }], actions)]);
  await world.tick(20);
  facts.fed = false;
  await world.tick(160);
  expect(done).toEqual(['woken', 'eat', 'rested', 'wakes']);
});

test.each([
  ['stands', () => {}, 0],
  ['walks', (mind) => mind.walk(ground(-4, 3)), -4],
  ["uses the entity's own walkTo", (mind) => void mind.entity.walkTo(ground(-4, 3)), -4],
])('an awaited walkTo gives way to a behaviour that %s, and is taken up again', async (_, react, x) => {
  const { world, start } = await startMinds();
  const { outcomes, plan } = traveller();
  let alarms = 0;
  const entity = start([(mind) => () => alarms > 0 && (alarms++ === 1 && react(mind), true), plan]);
  await world.until(() => entity.position.y > 3);
  alarms = 1;
  await world.tick(90);
  expect(outcomes).toEqual(['interrupted']);
  expect([Math.abs(entity.position.x - x) < 0.7, entity.position.y < 5]).toEqual([true, true]);
  alarms = 0;
  await world.until(() => outcomes.length === 2, { seconds: 15 });
  expect(outcomes[1]).toBe('arrived');
});

test("a stroll that it outranks does not end an action's walk", async () => {
  const { world, start } = await startMinds();
  const { outcomes, plan } = traveller();
  let isDue = false;
  const guarded = { do: 'guard', check: () => isDue, child: plan };
  const entity = start([guarded, { do: 'patrol', route: [ground(20, 0)] }]);
  await world.until(() => entity.position.x > 1);
  isDue = true;
  await world.until(() => outcomes.length > 0, { seconds: 15 });
  expect(outcomes).toEqual(['arrived']);
});

test('an entity that is removed in the middle of an action ends it quietly', async () => {
  const { world, ctx, start, complaints } = await startMinds();
  async function run({ entity }) {
    await ctx.time.wait(1);
    entity.face(90);
  }
  const entity = start([{ do: 'plan', goals: warm, actions: [{ name: 'turn', gives: { warm: true }, run }] }]);
  await world.tick(15);
  entity.remove();
  await world.tick(45);
  expect(complaints()).toEqual([]);
});

test('an npc follows its plan, stops to talk, and goes back to its place when its director ends', async () => {
  const { world, ctx, client, player } = await startMinds();
  const npc = ctx.entities.spawn({ archetype: 'npc', at: ground(0, 0) });
  const director = ctx.scope();
  ctx.services.get(Npcs).direct(director, npc, [traveller().plan]);
  void player.teleport(ground(1.5, 5));
  await world.until(() => npc.position.y > 4);
  client.use(npc);
  await world.tick(60);
  expect(npc.position.y).toBeLessThan(6.5);
  client.answer(0);
  await world.until(() => npc.position.y > 8);
  director.dispose();
  await world.until(() => distance(npc.position, ground(0, 0)) < 0.7, { seconds: 8 });
});

test('things are reserved, and released on every way out', async () => {
  const { world, ctx, behaviours, spawn, start, player, inspect, complaints } = await startMinds();
  const [near, far] = [spawn(ground(0, 3)), spawn(ground(0, 6))];
  let ending: (() => unknown) | undefined;
  async function run(mind) {
    while (!ending) await mind.wait(0.1);
    return ending();
  }
  for (const bench of [far, near]) behaviours.offer(ctx, bench, { name: 'sit', gives: { rested: true }, run });
  const sitting = { do: 'plan', goals: [{ want: { rested: true } }], offers: ['sit'] };
  const crowd = [0, 1, 2].map((x) => start([sitting], ground(x, 0)));
  await world.tick(12);
  expect([behaviours.usersOf(near), behaviours.usersOf(far)]).toEqual([[crowd[0]], [crowd[1]]]);
  expect(inspect(near).Offers).toEqual({ offers: ['sit'], reservedBy: [crowd[0]] });
  far.remove();
  crowd[0].remove();
  await world.tick(45);
  expect(behaviours.usersOf(near)).toHaveLength(1);
  for (const entity of crowd) entity.remove();
  await world.tick(7);

  let isCalled = false;
  const waysOut = {
    failure: () => (ending = () => false),
    throw: () => (ending = () => JSON.parse('{')),
    interruption: () => (isCalled = true),
    owner: (_, scope) => scope.dispose(),
    death(entity, scope) {
      ctx.services.get(Combat).enlist(scope, entity, { health: 1 });
      ctx.services.get(Combat).damage(entity, 5);
    },
    sleep: () => player.teleport(ground(0, 170)),
  };
  for (const [name, leave] of Object.entries(waysOut)) {
    const scope = ctx.scope();
    const entity = start([() => () => isCalled, sitting], ground(0, 1.5), scope);
    await world.tick(30);
    expect(behaviours.usersOf(near), name).toEqual([entity]);
    leave(entity, scope);
    await world.tick(40);
    expect(behaviours.usersOf(near), name).toEqual([]);
    entity.remove();
    [ending, isCalled] = [undefined, false];
  }
  expect(complaints()).toEqual([expect.stringContaining('The action "sit" threw')]);
});

test.each([
  [{ goals: 'warm' }, 'The "goals" of a plan must be a list.'],
  [{ goals: [{ warm: true }] }, 'The "want" of goal 1 must be facts'],
  [{ actions: [{ name: 'chop', cost: -1 }] }, 'The "cost" of the action "chop" must be a number, 0 or more'],
  [{ actions: [{ name: 'chop', needs: { axe: [] } }] }, 'The "needs" of the action "chop" has "axe", which must be'],
  [{ sense: {} }, 'The "sense" of a plan must be a function.'],
])('a mistake is refused by name: %j', async (mistake, message) => {
  const { start } = await startMinds();
  expect(() => start([{ do: 'plan', goals: warm, ...mistake }])).toThrow(message);
});

test("a script's actions can wait, fail, be interrupted and be offered", async () => {
  const body = `local rules = require("portalspace/plugins")
    local facts, alarm = {}, false
    ctx.services.get(rules.Behaviours).offer(ctx, "0,6", { name = "warm up", needs = { wood = 1 }, gives = { warm = true },
      run = function(mind) print("fire") ctx.time.after(0.3, function() alarm = not facts.tried; facts.tried = true end)
        mind.onEnd(function() alarm = false end) mind.wait(1) facts.warm = true print("warm") end })
    ctx.services.get(rules.Creatures).define(ctx, { imp = { name = "Imp", model = "bundled:slime", health = 5, behaviours = {
      function() return function() return alarm end end,
      { ["do"] = "plan", sense = function() return facts end, goals = { { want = { warm = true } } }, offers = { "warm up" }, actions = {
        { name = "beg", needs = {}, gives = { wood = 1 }, cost = 0, run = function() ctx.time.wait(0.1) print("beg") return false end },
        { name = "fetch", gives = { wood = 1 }, run = function(mind) print(mind.entity.walkTo("3,3")) facts.wood = 1 end } } } } } })
    ctx.entities.spawn({ archetype = "imp", at = "3,0" })`;
  const script = lua('imps', body, 'dependencies = { "behaviours", "creatures" },');
  const { world, said } = await startScripts({ 'imps.lua': script }, { plugins: rulePlugins });
  await world.tick(240);
  expect(said()).toEqual(['beg', 'arrived', 'fire', 'fire', 'warm']);
});

test("the manual's woodcutter gets warm, and its sentry patrols", async () => {
  const manual = readFileSync('docs/minds.md', 'utf8');
  const [woodcutter, sentry] = Array.from(manual.matchAll(/```ts\n([^]*?)```/g), ([, code]) => code);
  const spawning = `behaviours.start(ctx, ctx.entities.spawn({ model: 'bundled:guard', name: 'Sentry', at: '0,0' }), [sentry]);`;
  const root = await scratchFolder();
  const source = sentry + woodcutter.replace('const facts', `${spawning} const facts`);
  await writeFiles(root, { 'woodcutter.ts': source });
  const world = await startWorld([...rulePlugins, join(root, 'woodcutter.ts')]);
  await world.join('Ada', { at: ground(0, -20) });
  await world.until(() =>
    world.entities.find({ kind: 'spawned' }).some(({ name, position }) => name === 'Sentry' && position.x > 8),
  );
  await world.until(() => world.logs.some(({ message }) => message === 'Warm at last.'), { seconds: 20 });
  expect(world.logs.filter(({ level }) => level !== 'info')).toEqual([]);
});
