// What a script can do to the world's other scripts, and to its host.
import { rulePlugins } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { excessRightsIn } from '../../apps/server/src/cart/trust.ts';
import { startFolder } from '../plugins/folder-host.ts';
import { plugin } from '../plugins/support.ts';
import { lua, outputOf, startScripts } from './support.ts';

const KEY = '{ kind = "event", name = "news" }';

test("a script's flood of events does not use up another's fuel", async () => {
  const { type } = await startScripts({
    'a.lua': lua(
      'a',
      `ctx.commands.add("go", { help = "", run = function() while true do ctx.events.emit(${KEY}, {}) end end })`,
    ),
    'b.lua': lua(
      'b',
      `ctx.events.on(${KEY}, function() for _ = 1, 20000 do end end)
      ctx.commands.add("b", { help = "", run = function() print("alive") end })`,
    ),
  });
  expect(await type('/go')).toEqual([expect.stringMatching(/^Plugin a .*a\.lua:2: .*other scripts do too much/)]);
  expect(await type('/b')).toEqual(['alive']);
});

test('a handler that runs away stops its own script, and not the one that emitted', async () => {
  const { type } = await startScripts({
    'a.lua': lua(
      'a',
      `ctx.commands.add("go", { help = "", run = function() ctx.events.emit(${KEY}, {}) print("alive") end })`,
    ),
    'b.lua': lua('b', `ctx.events.on(${KEY}, function() while true do end end)`),
  });
  expect(await type('/go')).toEqual(['alive', expect.stringMatching(/^Plugin b is disabled.*fuel/)]);
  expect(await type('/go')).toEqual(['alive']);
});

test('the world ticks while a setup calls the API without end, which stops at the same call every time', async () => {
  async function countCalls(ticks: boolean) {
    const { save, errors, runtime } = await startFolder();
    let [calls, turns] = [0, 0];
    const counter = plugin('counter', (ctx) =>
      ctx.services.provide({ kind: 'service', name: 'c' }, { lap: () => ++calls }),
    );
    await runtime.plugins.offer(new Map([['counter', { plugin: counter }]]));
    const timer = setInterval(() => calls > 0 && ++turns && ticks && runtime.tick());
    const body = 'local lap = ctx.services.get({ kind = "service", name = "c" }).lap while true do lap() end';
    await save({ 's.lua': lua('s', body, 'dependencies = { "counter" },') });
    clearInterval(timer);
    expect(errors).toEqual([expect.stringMatching(/failed in setup.*fuel.*s\.lua:2/)]);
    expect(turns).toBeGreaterThan(10);
    return calls;
  }
  expect(await countCalls(true)).toBe(await countCalls(false));
});

test('a function that is handed over again and again is kept once', async () => {
  const [before, after] = await outputOf(`
    local key, f = ps.defineData("f"), function() end
    local function use() for _ = 1, 1500 do player.data.set(key, f) end collectgarbage() print(collectgarbage("count")) end
    use() use()`);
  expect(Number(after) - Number(before)).toBeLessThan(1);
});

test("a context shows none of its members as a part of an event, or of a service's data", async () => {
  const { type } = await startScripts(
    {
      'a.lua': lua(
        'a',
        `ctx.commands.add("go", { help = "", run = function()
          ctx.events.emit(${KEY}, { from = ctx })
          print(select(2, pcall(ctx.services.get(require("portalspace/plugins").Inventory).define, ctx, ctx)))
        end })`,
        'dependencies = { "inventory" },',
      ),
      'b.lua': lua(
        'b',
        `ctx.events.on(${KEY}, function(event) print(event.from, event.from.http, event.from.settings) end)`,
      ),
    },
    { plugins: rulePlugins },
  );
  expect(await type('/go')).toEqual(["another plugin's ctx nil nil", expect.stringContaining('takes no ctx')]);
});

test.each([
  'ctx.commands.add("camp", { help = "", run = print })()',
  'ctx.commands.add("help", { help = "", run = print })',
])('a pin needs the grant "commands" after %s', async (call) => {
  const { save, errors, runtime } = await startFolder();
  const [, name] = /"(\w+)"/.exec(call)!;
  await save({
    's.lua': lua('s', `${call} ctx.events.on("mapViewed", function(map) map.travelCommand = "/${name}" end)`),
  });
  const viewed = runtime.plugins.viewMap(undefined);
  runtime.tick();
  expect([(await viewed).travelCommand, errors]).toEqual([undefined, [expect.stringContaining('"commands"')]]);
});

test('a plate with another player\'s name needs the grant "impersonate"', async () => {
  const plate = (text: string) => `ctx.players.set(call.player, { plate = { text = "${text}" } }) print("${text}")`;
  const { world, type } = await startScripts({
    's.lua': lua(
      's',
      `ctx.commands.add("go", { help = "", run = function(call) ${['Ada', 'It', 'Bea'].map(plate).join(' ')} end })`,
    ),
  });
  await world.join('Bea');
  expect(await type('/go')).toEqual(['Ada', 'It', expect.stringContaining('"impersonate"')]);
});

test('a script cannot change who is asking to be let in', async () => {
  const names: string[] = [];
  const guard = plugin('guard', (ctx) => ctx.events.on('playerAdmitted', ({ name }) => names.push(name)));
  const body = 'ctx.events.on("playerAdmitted", function(who) who.at = "7,7" who.name = "Eve" end, { priority = 9 })';
  const { ada, said } = await startScripts({ 's.lua': lua('s', body) }, { plugins: [guard] });
  expect([names, ada.position.x, said()]).toEqual([['Ada'], 7, [expect.stringContaining('may change at.')]]);
});

test('only the secrets that the host has given a script are blanked out of the log', async () => {
  const fields =
    'settings = { key = { type = "text", secret = true }, own = { type = "text", secret = true, default = "k" } },';
  const { said } = await startScripts(
    { 's.lua': lua('s', 'print("key", ctx.settings.key)', fields) },
    { settings: { s: { key: 'hunter2' } } },
  );
  expect(said()).toEqual([expect.stringMatching(/^key (?!hunter2)/)]);
});

test("a cart needs --trust to turn off the moderators' commands", () => {
  expect(excessRightsIn({ moderation: false, island: false })).toEqual([expect.stringContaining('moderators')]);
});
