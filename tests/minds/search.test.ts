import { createRandom } from '@portalspace/space';
import { expect, test } from 'vitest';
import { SearchBudget, STEPS_PER_TICK } from '../../packages/game/rules/src/behaviours/search-budget.ts';
import { Search } from '../../packages/game/rules/src/behaviours/search.ts';
import { createDomain, startMinds } from './support.ts';

const VALUES = [
  [false, true],
  [false, true],
  [0, 1, 2],
  ['', 'mill', 'inn'],
];

const FACTS = Array.from({ length: 8 }, (_, i) => `f${i}`);

function seededDomain(seed: number) {
  const random = createRandom(seed);
  const below = (count: number) => Math.floor(random() * count);
  const count = 4 + below(5);
  const some = (least: number, most: number) =>
    Object.fromEntries(
      Array.from({ length: least + below(most - least + 1) }, () => below(count)).map((fact) => {
        const values = VALUES[fact % VALUES.length];
        return [`f${fact}`, values[below(values.length)]];
      }),
    );
  const actions = Array.from({ length: 8 + below(16) }, (_, i) => ({
    name: `a${i}`,
    needs: some(0, 2),
    gives: some(1, 3),
    cost: [0, 0.1, 1, 1, 2.5, 3, 7][below(7)],
  }));
  return { facts: some(0, count), want: some(2, 4), actions };
}

const meets = (facts, wanted) =>
  Object.entries(wanted).every(([fact, value]) => (fact in facts ? facts[fact] === value : !value));

/** Lowers the cost of every state that there is until none changes. */
function bruteForce({ facts, want, actions }) {
  const keyOf = (state) => FACTS.map((fact) => state[fact] || '').join();
  const best = new Map([[keyOf(facts), 0]]);
  const due = [{ state: facts, cost: 0 }];
  let cheapest = Infinity;
  for (const { state, cost } of due) {
    if (meets(state, want)) cheapest = Math.min(cheapest, cost);
    if (cost >= cheapest || cost > best.get(keyOf(state))!) continue;
    for (const action of actions.filter(({ needs }) => meets(state, needs))) {
      const next = { ...state, ...action.gives };
      if (cost + action.cost >= (best.get(keyOf(next)) ?? Infinity)) continue;
      best.set(keyOf(next), cost + action.cost);
      due.push({ state: next, cost: cost + action.cost });
    }
  }
  return cheapest;
}

const searchOf = ({ facts, want, actions }) =>
  new Search(
    facts,
    Object.entries(want),
    actions.map((action) => ({
      ...action,
      action,
      needs: Object.entries(action.needs),
      gives: Object.entries(action.gives),
    })),
  );

/** Each switch undoes what the goal wants, and the two that it wants undo each other, so every state has to be tried. */
function hopeless(switches: number) {
  const names = Array.from({ length: switches }, (_, i) => `s${i}`);
  const all = Object.fromEntries(names.map((name) => [name, true]));
  const actions = [
    ...names.map((name) => ({ name, needs: {}, gives: { [name]: true }, cost: 1 })),
    { name: 'left', needs: all, gives: { left: true, right: false }, cost: 1 },
    { name: 'right', needs: all, gives: { left: false, right: true }, cost: 1 },
  ];
  return { facts: {}, want: { left: true, right: true }, actions };
}

test('plans are valid, and cost what a brute-force search finds, on 400 seeded domains', () => {
  let solved = 0;
  for (let seed = 1; seed <= 400; seed++) {
    const domain = seededDomain(seed);
    const search = searchOf(domain);
    while (search.outcome === 'searching') search.run(7);
    const cheapest = bruteForce(domain);
    expect(search.outcome, `seed ${seed}`).toBe(cheapest < Infinity ? 'found' : 'none');
    if (cheapest === Infinity) continue;
    let [state, cost] = [domain.facts, 0];
    for (const { action } of search.plan) {
      expect(meets(state, action.needs), `seed ${seed}`).toBe(true);
      [state, cost] = [{ ...state, ...action.gives }, cost + action.cost];
    }
    expect([meets(state, domain.want), cost], `seed ${seed}`).toEqual([true, expect.closeTo(cheapest, 9)]);
    solved++;
  }
  expect(solved).toBeGreaterThan(200);
});

test('creatures carry out plans of that cost', async () => {
  const { world, start } = await startMinds();
  const runs = Array.from({ length: 40 }, (_, i) => {
    const domain = seededDomain(1000 + i);
    const { done, action, plan } = createDomain({ ...domain.facts });
    const actions = domain.actions.map(({ name, needs, gives, cost }) => action(name, needs, gives, cost));
    start([plan([{ want: domain.want, optional: true }], actions)]);
    return { domain, done };
  });
  await world.tick(90);
  for (const { domain, done } of runs) {
    const cost = done.reduce((sum, name) => sum + domain.actions.find((action) => action.name === name)!.cost, 0);
    expect(cost).toBeCloseTo(bruteForce(domain) % Infinity || 0, 9);
  }
});

test('forty errands in any order, and then one that needs them all, take no long search', () => {
  const search = searchOf({ ...hopeless(40), want: { left: true } });
  expect(search.run(Infinity)).toBeLessThan(2500);
  expect(search.plan).toHaveLength(41);
});

test('a tick spends only its budget, and a short search does not wait for long ones', async () => {
  const { world, ctx } = await startMinds();
  const budget = new SearchBudget(ctx);
  const spent = new Map<number, number>();
  function add(domain) {
    const search = searchOf(domain);
    const run = search.run.bind(search);
    search.run = (most) => {
      const steps = run(most);
      spent.set(ctx.time.tick, (spent.get(ctx.time.tick) ?? 0) + steps);
      return steps;
    };
    budget.add(search);
    return search;
  }
  const long = Array.from({ length: 30 }, () => add(hopeless(10)));
  const short = add({ ...hopeless(3), want: { left: true } });
  await world.tick(3);
  expect([short.outcome, long[0].outcome]).toEqual(['found', 'searching']);
  await world.until(() => long.every(({ outcome }) => outcome === 'none'), { seconds: 5 });
  expect(Math.max(...spent.values())).toBeLessThan(STEPS_PER_TICK + 600);
});

test('a long search ends on the same tick in every run', async () => {
  async function tickOfReport() {
    const { world, ctx, start } = await startMinds();
    const { want, actions } = hopeless(13);
    start([{ do: 'plan', goals: [{ want }], actions }]);
    await world.until(() => world.logs.some(({ level }) => level === 'warn'), { seconds: 5 });
    return ctx.time.tick;
  }
  const first = await tickOfReport();
  expect(first).toBeGreaterThan(15);
  expect(await tickOfReport()).toBe(first);
});
