import { createRandom } from '@portalspace/space';
import { expect, test } from 'vitest';
import { startFolder } from '../plugins/folder-host.ts';
import { plugin } from '../plugins/support.ts';
import { FENNEL, lua, outputOf, startScripts } from './support.ts';

const [FUEL, MEMORY, DEPTH] = ['ran out of fuel', 'MiB of memory', 'nested too deeply'];

/** Each is one line. */
const BOMBS: [code: string, why: string][] = [
  ['while true do end', FUEL],
  ['::again:: goto again', FUEL],
  ['local function f() return f() end f()', FUEL],
  ['while true do pcall(error) end', FUEL],
  ['while true do collectgarbage() end', FUEL],
  ['("a"):rep(40):find(("a*"):rep(20) .. "b")', FUEL],
  ['(""):rep(1 << 52)', FUEL],
  ['table.move({}, 1, 1 << 50, 2)', FUEL],
  ['local big = ("x"):rep(1e5):rep(20) while true do local _ = big .. "y" end', FUEL],
  ['while true do ctx.storage.get("k") end', FUEL],
  ['while true do pcall(ctx.entities.spawn, {}) end', FUEL],
  ['local t = {} for _ = 1, 50 do t = { t, t } end ctx.storage.set("t", t)', FUEL],
  ['local s = "x" while true do s = s .. s end', MEMORY],
  ['("x"):rep(1 << 30)', MEMORY],
  ['local t, s = {}, ("x"):rep(1000) for i = 1, 1e9 do t[i] = s .. i end', MEMORY],
  ['local function f() return 1 + f() end f()', `${MEMORY}|${DEPTH}`],
  ['local function f() pcall(f) end f()', DEPTH],
  ['local function f() ctx.transaction(f) end f()', DEPTH],
];

const HIDEOUTS: ((code: string) => string)[] = [
  (code) => `;${code}`,
  (code) => `while true do pcall(function() ${code} end) end`,
  (code) => `xpcall(error, function() ${code} end)`,
  (code) => `local _ = setmetatable({}, { __index = function() ${code} end }).x`,
  (code) => `setmetatable({}, { __gc = function() ${code} end }) collectgarbage() collectgarbage()`,
  (code) => `do local _ <close> = setmetatable({}, { __close = function() ${code} end }) end`,
  (code) => `coroutine.resume(coroutine.create(function() ${code} end))`,
  (code) => `table.sort({ 1, 2 }, function() ${code} end)`,
  (code) => `pcall(ctx.transaction, function() ${code} end)`,
  (code) => `ctx.task(function() ${code} end)`,
  (code) => `ctx.log.info(setmetatable({}, { __tostring = function() ${code} end }))`,
];

test.each([1])('a runaway is stopped within its tick, undone and placed (seed %i)', async (seed) => {
  const random = createRandom(seed);
  const { save, errors, running, runtime } = await startFolder();
  const reader = lua('s', 'print(ctx.storage.get("before"), ctx.storage.get("during"), #ctx.entities.all())');
  for (const [index, [bomb, why]] of BOMBS.entries()) {
    const hideout = HIDEOUTS[(index + Math.floor(random() * HIDEOUTS.length)) % HIDEOUTS.length];
    const body = `ctx.storage.set("before", ${index}) ctx.events.on("tick", function()
      ctx.storage.set("during", true) ctx.entities.spawn({ key = "e", model = "bundled:villager", at = "0,0" })
      ${hideout(bomb)}
    end)`;
    await save({ 's.lua': lua('s', body) });
    expect(errors.splice(0), body).toEqual([
      expect.stringMatching(new RegExp(`^Plugin s is disabled: it was stopped in .*(${why}).*\\(s\\.lua:4\\)$`)),
    ]);
    expect(running()).toEqual([]);
    expect(await save({ 's.lua': reader }), body).toEqual([`${index} nil 0`]);
  }
  expect(runtime.sim.tick).toBe(2 * BOMBS.length);
});

test("a tick's fuel is shared by all of a script's calls, and runs out at the same step on every run", async () => {
  async function countLaps(body: string) {
    let laps = 0;
    const counter = plugin('counter', (ctx) =>
      ctx.services.provide({ kind: 'service', name: 'count' }, { lap: () => ++laps }),
    );
    const { world, said } = await startScripts(
      {
        's.lua': lua(
          's',
          `local lap = ctx.services.get({ kind = "service", name = "count" }).lap
          local function work() local t = {} for i = 1, math.random(2000) do t["k" .. i] = {} end lap() end
          ctx.time.after(1, function() ${body} end)`,
          'dependencies = { "counter" },',
        ),
      },
      { plugins: [counter] },
    );
    await world.tick(33);
    expect(said()).toEqual([expect.stringContaining(FUEL)]);
    return laps;
  }
  for (const body of [
    'for _ = 1, 1000 do ctx.time.after(0, work) end',
    'while true do work() ctx.worlds.storage.get("k") end',
  ]) {
    const laps = await countLaps(body);
    expect(laps).toBeGreaterThan(5);
    expect(laps).toBeLessThan(100);
    expect(await countLaps(body)).toBe(laps);
  }
});

test('a top level or a setup that runs away leaves the previous version running', async () => {
  const { save, errors, running } = await startFolder();
  await save({ 's.lua': lua('s', '') });
  await save({ 's.lua': '\nwhile true do end' });
  await save({ 's.lua': lua('s', '\nwhile true do end') });
  expect(errors).toEqual([
    expect.stringMatching(/did not load.*fuel.*s\.lua:2/),
    expect.stringMatching(/failed in setup.*fuel.*s\.lua:3/),
  ]);
  expect(running()).toEqual(['s']);
});

test("a finaliser that falls due while a module is compiled runs on the script's own fuel", async () => {
  const { save, errors } = await startFolder();
  const finaliser =
    'setmetatable({}, { __gc = function() for lap = 1, 1e9 do if lap == 1e7 then print("too far") end end end })';
  const lines = await save({
    's/main.lua': lua('s', `collectgarbage() ${finaliser} require("big")`),
    's/big.lua': `return { ${Array.from({ length: 60_000 }, (_, index) => `"s${index}"`).join()} }`,
  });
  expect([lines, errors]).toEqual([[], [expect.stringMatching(/fuel.*s\/main\.lua:2/)]]);
});

test.skipIf(!FENNEL)('an endless macro is stopped, and the world ticks meanwhile', async () => {
  const { save, errors } = await startFolder();
  let turns = 0;
  const timer = setInterval(() => turns++);
  await save({ 'fennel.lua': FENNEL, 'f.fnl': '\n\n(macro spin [] (while true nil))\n(spin)' });
  clearInterval(timer);
  expect(errors).toEqual([expect.stringMatching(/compiling f\.fnl was stopped: it ran out of fuel.*f\.fnl:3/)]);
  expect(turns).toBeGreaterThan(20);
});

test('handlers that come and go leave nothing behind', async () => {
  const { world, said } = await startScripts(
    {
      's.lua': lua(
        's',
        `ctx.events.on("tick", function(tick)
          local heavy = ("x"):rep(1000):rep(50) .. tick
          local function hold() return heavy end
          ctx.time.after(0, hold)
          ctx.events.on("use", hold)()
          ctx.task(function() ctx.time.wait(0) hold() end)
          ctx.ui.show(ctx.players.all(), "p", { type = "panel", title = "" .. tick, sections = {}, onPress = hold })
          local scope = ctx.scope() scope.onDispose(hold) scope.time.every(9, hold) scope.dispose()
        end)`,
      ),
    },
    { settings: { s: { sandbox: { limits: { memoryMiB: 1 } } } } },
  );
  await world.tick(200);
  expect(said()).toEqual([]);
});

test.each([
  ['ctx.entities.spawn({ model = "bundled:villager", at = "0,0" })', 20, 'A script may have 20 entities'],
  ['ctx.storage.set("k" .. i, ("x"):rep(1000))', 9, 'a script may keep 10 KiB there'],
  ['ctx.worlds.storage.set("k" .. i, ("x"):rep(1000))', 9, 'a script may keep 10 KiB there'],
  ['ctx.storage.forPlayer(player).set("k" .. i, ("x"):rep(1000))', 3, 'playerStorageKiB'],
  ['ctx.storage.forPlayer({ id = 5000 + i }).set("k", 1)', 0, 'nobody has the id'],
  ['ctx.ui.show(player, "k" .. i, { type = "text", text = "" })', 30, 'may show 30 keys'],
  [
    'ctx.ui.show(player, "k", { type = "text", text = ("x"):rep(4000) .. i })',
    128,
    'A script may send a player 512 KiB',
  ],
  ['player.tell("spam")', 200, 'A script may tell a player 200 lines'],
  ['ctx.time.after(9, print)', 10_000, 'A script may have 10000 timers'],
  ['ctx.events.on("use", print)', 10_000, 'A script may have 10000 handlers'],
  ['player.data.set(ps.defineData("k" .. i), 1)', 64, 'A script may use 64 keys'],
])('%s meets its limit', async (call, most, message) => {
  const limits = { fuel: 50_000_000, entities: 20, storageKiB: 10, playerStorageKiB: 4, hudKeys: 30 };
  const [count, error] = await outputOf(
    `for i = 1, 1e9 do local ok, why = pcall(function() ${call} end) if not ok then print(i - 1) return print(why) end end`,
    { settings: { s: { sandbox: { limits } } } },
  );
  expect(error).toContain(message);
  expect(Number(count)).toBe(most);
});

test('log lines beyond the limit are dropped, with a warning', async () => {
  const lines = await outputOf('for i = 1, 500 do print(i) end');
  expect(lines.slice(199)).toEqual(['200', expect.stringContaining('logs too much')]);
});
