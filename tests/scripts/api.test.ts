import { readdirSync, readFileSync } from 'node:fs';
import { findFennel } from '@portalspace/loader';
import { defineEvent, defineService } from 'portalspace';
import { rulePlugins } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { LIST_MEMBERS } from '../../packages/game/lua/src/index.ts';
import { startFolder } from '../plugins/folder-host.ts';
import { plugin } from '../plugins/support.ts';
import { FENNEL, lua, outputOf, startScripts } from './support.ts';

test('a command greets, with its arguments in the order of the source', async () => {
  const { ada, type } = await startScripts({
    'greeter.lua': lua(
      'greeter',
      `ctx.commands.add("hi", { help = "Say hello", run = function(call) call.player.tell("Hellö 🙂, " .. call.player.name) end })
      ctx.commands.add("pay", { help = "", args = { who = "player", -- to = 1
        amount = { type = "number", min = 1 }, ["for"] = "text" }, run = function(call)
          print(call.args.who == call.player, call.args.amount, call.args["for"]) end })
      ctx.commands.add("ab", { help = "", args = { { b = "number" }, { a = "number" } }, run = function(call) print(call.args) end })`,
    ),
  });
  await type('/hi');
  expect(ada.messages).toEqual(['Hellö 🙂, Ada']);
  expect(await type('/pay ada 3 the fish')).toEqual(['true 3 the fish']);
  expect(await type('/ab 1 2.5')).toEqual(['{ a = 2.5, b = 1 }']);
});

test('values cross as a Lua author expects', async () => {
  expect(
    await outputOf(`
      ctx.storage.set("v", { n = 3, f = 0.5, list = { 1, "two", false }, empty = {}, text = "\\0é🙂", __proto__ = { x = 1 } })
      local v = ctx.storage.get("v")
      print(math.type(v.n), v.f, #v.list, v.list[3], next(v.empty), v.text == "\\0é🙂", v.__proto__.x, ctx.storage.get("none"))
      local seen = { [player] = "kept" }
      collectgarbage()
      print(seen[ctx.players.find("ada")], ctx.players.all()[1] == player, type(player), ctx.random.pick({ seen }) == seen)
      local e = ctx.entities.spawn({ model = "bundled:villager", at = { x = 1, y = 2 }, tags = {}, name = "Bo" })
      e.set({ name = ps.none })
      e.data.set(ps.defineData("d"), { owner = player })
      print(e.traits.name, e.position.y, e.data.get(ps.defineData("d")).owner == player, #ctx.entities.all(), player)
      ctx.ui.show({}, "k", { type = "table", rows = { {} } })
      ctx.ui.show(player, "k", { type = "list", rows = {} })
      local loop = {} loop.loop = loop
      for _, bad in ipairs({ { [7] = 1 }, loop, math.maxinteger }) do print(select(2, pcall(ctx.storage.set, "bad", bad))) end
      print(select(2, pcall(function() player:tell("x") end)))
      print(select(2, pcall(function() player.name = "x" end)))
      print(select(2, pcall(ctx.transaction, function() ctx.storage.set("v", 0) error({ code = 7 }) end)).code, ctx.storage.get("v").n)`),
  ).toEqual([
    'integer 0.5 3 false nil true 1 nil',
    'kept true table true',
    expect.stringMatching(/^nil 2 true 2 player Ada \(id \d+\)$/),
    expect.stringMatching(/^s\.lua:16: A table must be a list without gaps/),
    expect.stringContaining('holds itself'),
    expect.stringContaining('2^53'),
    's.lua:17: Call player.tell with a dot, and not with a colon.',
    expect.stringContaining('"name" of player is read-only'),
    '7 3',
  ]);
});

test('every member of the API that is a list takes an empty table', () => {
  const rules = readdirSync('packages/game/rules/src', { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('api.ts'),
  );
  const files = [
    ...readdirSync('packages/core/sdk/src').map((name) => `core/sdk/src/${name}`),
    ...rules.map((name) => `game/rules/src/${name}`),
  ];
  const member = /^ +(?:readonly )?(\w+)\??: (?:readonly |[\w<>]+\[\];|(?:\w+\()*list\()/gm;
  const lists = files.flatMap((file) =>
    Array.from(readFileSync(`packages/${file}`, 'utf8').matchAll(member), ([, name]) => name),
  );
  const onlyGivenOut = [
    'starts',
    'templates',
    'of',
    'options',
    'things',
    'prefabs',
    'garb',
    'worn',
    'roads',
    'turns',
    'junctions',
    'lanes',
    'pavements',
    'doors',
  ];
  // Elsewhere these name records, which may be empty.
  const alsoRecords = ['nodes', 'colors', 'at'];
  expect(lists.filter((name) => !LIST_MEMBERS.has(name) && ![...onlyGivenOut, ...alsoRecords].includes(name))).toEqual(
    [],
  );
});

test('an error names its line, whoever raised it, and the script carries on', async () => {
  expect(await outputOf('\nlocal x = nil + 1')).toEqual([
    expect.stringMatching(/^Plugin s failed in \/go: s\.lua:3: attempt to perform/),
  ]);
  expect(await outputOf('ctx.time.wait(0)\nctx.entities.spawn({})', {}, 3)).toEqual([
    expect.stringMatching(/failed in \/go: s\.lua:3: /),
  ]);
  expect(await outputOf('error({ why = "no" })')).toEqual(['Plugin s failed in /go: s.lua:2: { why = "no" }']);
  await expect(startScripts({ 'bad.lua': '\n\nreturn {{' })).rejects.toThrow(/bad\.lua:3: /);
  await expect(startScripts({ 'bad.lua': 'return 1' })).rejects.toThrow('it must end with');
});

test('a call that returns a promise waits, also inside pcall and a coroutine, and ends quietly with its scope', async () => {
  const { ada, world, type, said } = await startScripts({
    'w.lua': lua(
      'w',
      `ctx.commands.add("go", { help = "", run = function(call)
        local start = ctx.time.tick
        local step = coroutine.wrap(function() pcall(ctx.time.wait, 1) coroutine.yield(ctx.time.tick - start) end)
        print(step(), ctx.worlds.storage.increment("n", 2))
        print(select(2, pcall(ctx.transaction, function() ctx.time.wait(1) end)))
        print(ctx.ui.ask(call.player, { text = "Tea?", choices = { "yes", "no" } }))
        local scope = ctx.scope()
        ctx.time.after(0, scope.dispose)
        local _ <close> = setmetatable({}, { __close = function() print("closed") end })
        scope.time.wait(5)
        print("never")
      end })`,
    ),
  });
  expect(await type('/go', 32)).toEqual(['30 2', expect.stringContaining('nothing can wait here')]);
  ada.answer('no');
  await world.tick(5);
  expect(said()).toEqual(['no', 'closed']);
});

test('scripts and TypeScript share events and services, and handlers change events', async () => {
  const Asked = defineEvent<{ lines: string[]; cancelled: boolean; n: number }>('asked');
  const seen: unknown[] = [];
  const user = plugin(
    'user',
    (ctx) => {
      ctx.events.on(Asked, (event) => void event.lines.push('ts'));
      ctx.commands.add('go', {
        help: '',
        run: async () =>
          void seen.push(
            ctx.events.emit(Asked, { lines: [], cancelled: false, n: 1 }),
            await ctx.services.get(defineService<any>('sum')).add([1, 2]),
          ),
      });
    },
    { dependencies: ['s'] },
  );
  const { type } = await startScripts(
    {
      's.lua': lua(
        's',
        `local ps = require("portalspace")
        local Asked = ps.defineEvent("asked")
        ctx.events.on(Asked, function(event) table.insert(event.lines, "lua") event.n = event.n + 1 end, { priority = 1 })
        ctx.services.provide(ps.defineService("sum"), { add = function(list) ctx.time.wait(0) return list[1] + list[2] end })
        ctx.commands.add("own", { help = "", run = function() local e = { lines = {}, n = 5 } print(ctx.events.emit(Asked, e) == e, e) end })`,
      ),
    },
    { plugins: [user] },
  );
  expect(await type('/go', 3)).toEqual([]);
  expect(seen).toEqual([{ lines: ['lua', 'ts'], cancelled: false, n: 2 }, 3]);
  expect(await type('/own')).toEqual(['true { lines = { "lua", "ts" }, n = 6 }']);
});

test("a script uses the rules' services and events", async () => {
  const { world, said } = await startScripts(
    {
      'rats.lua': lua(
        'rats',
        `local rules = require("portalspace/plugins")
        local inventory, combat = ctx.services.get(rules.Inventory), ctx.services.get(rules.Combat)
        inventory.define(ctx, { tail = { name = "Tail" } })
        ctx.services.get(rules.Creatures).define(ctx, { rat = { name = "Rat", model = "bundled:villager", health = 5,
          loot = { { item = "tail", forEach = true } },
          behaviours = { function(mind) return function()
            mind.target = ctx.players.all()[1]
            if mind.target then combat.damage(mind.entity, 1, mind.target) end
            return true
          end end } } })
        ctx.events.on(rules.Damaging, function(event) event.amount = 9 end)
        ctx.events.on(rules.Died, function(event) ctx.time.wait(0) print(event.victim.name, inventory.packOf(event.party[1])) end)
        ctx.entities.spawn({ archetype = "rat", at = { x = 2, y = 0 } })`,
        'dependencies = { "inventory", "combat", "creatures" },',
      ),
    },
    { plugins: rulePlugins },
  );
  await world.tick(30);
  expect(said()).toEqual(['Rat { tail = 1 }']);
});

test('a saved module reloads its plugin, which keeps its state and migrates its values', async () => {
  const { save, errors, running } = await startFolder();
  const main = (more = '') =>
    lua(
      'town',
      `local state = ctx.keep("s", { starts = 0, byId = { [40] = 1.0 } })
      state.starts, state.self = state.starts + 1, state
      print(require("lib.word"), state.starts, state.byId[40], ctx.files.text("motd.txt"), ctx.storage.get("n"))
      ctx.storage.set("n", 1)`,
      more,
    );
  expect(await save({ 'town/main.lua': main(), 'town/lib/word.lua': 'return "one"', 'town/motd.txt': 'hi' })).toEqual([
    'one 1 1.0 hi nil',
  ]);
  expect(await save({ 'town/lib/word.lua': '\uFEFFreturn "two!"\r\n' })).toEqual(['two! 2 1.0 hi 1']);
  await save({ 'town/lib/word.lua': '\nerror("broken")' });
  expect(errors).toEqual([
    expect.stringMatching(/town\/lib\/word\.lua:2: broken\nIts previous version is still running/),
  ]);
  const migrations = 'migrations = { { world = function(values) values.set("n", 100 * values.get("n")) end } },';
  expect(await save({ 'town/lib/word.lua': 'return 3', 'town/main.lua': main(migrations) })).toEqual([
    '3 3 1.0 hi 100',
  ]);
  await save({ town: undefined });
  expect(running()).toEqual([]);
});

test.skipIf(!FENNEL)('Fennel has modules and macros, and its errors have its own lines', async () => {
  const { type } = await startScripts({
    'fennel.lua': FENNEL!,
    'f/main.fnl': `(import-macros {: twice} :macros)
(local {: greet} (require :words))
{:name :f :apiVersion 1
 :setup (fn [ctx]
          (ctx.commands.add :go {:help "" :args {:z :number :a :text :m :text}
                                 :run (fn [{: player : args}]
                                        (twice (print (greet player.name) args.z args.a))
                                        (ctx.time.wait 0)
                                        (print (+ 1 player.nothing)))}))}`,
    'f/macros.fnl': '{:twice (fn [form] `(do ,form ,form))}',
    'f/words.fnl': '{:greet #(.. "Hi " $)}',
  });
  expect(await type('/go 1 b c', 3)).toEqual([
    'Hi Ada 1 b',
    'Hi Ada 1 b',
    expect.stringContaining('f/main.fnl:9: attempt to perform'),
  ]);
  await expect(startScripts({ 'fennel.lua': FENNEL!, 'g.fnl': '\n\n(let [x] x)' })).rejects.toThrow(/g\.fnl:3/);
});

test.skipIf(await findFennel(undefined))('a missing Fennel compiler is named, with where to get it', async () => {
  await expect(startScripts({ 'g.fnl': '{}' })).rejects.toThrow(/fennel\.lua from https:\/\/fennel-lang\.org/);
});
