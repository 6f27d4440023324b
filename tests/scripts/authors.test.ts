// What someone who knows the API from TypeScript would write.
import { rulePlugins } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { startFolder } from '../plugins/folder-host.ts';
import { FENNEL, lua, outputOf, startScripts } from './support.ts';

const NPC = 'ctx.entities.spawn({ model = "bundled:villager", at = { x = 3, y = 0 } })';

test('a setup that waits for the world goes on as a task', async () => {
  const { world, said } = await startScripts({
    's.lua': lua('s', `print(${NPC}.walkTo({ x = 5, y = 0 }))\nctx.time.wait(1)\nerror("late")`),
  });
  await world.tick(90);
  expect(said()).toEqual(['arrived', expect.stringContaining('failed in a task: s.lua:4: late')]);
});

test('a setup that fails after waiting for its values leaves the previous version running', async () => {
  const { save, errors, running } = await startFolder();
  await save({ 's.lua': lua('s', '') });
  await save({ 's.lua': lua('s', 'ctx.worlds.storage.get("k") error("no")') });
  expect([errors, running()]).toEqual([[expect.stringContaining('previous version is still running')], ['s']]);
});

test('a setup can spawn all the entities that it may have', async () => {
  const { said } = await startScripts({
    's.lua': lua('s', `local n = 0 while pcall(function() ${NPC} end) do n = n + 1 end print(n)`),
  });
  expect(said()).toEqual(['2000']);
});

test('where an answer is needed at once, a move is only begun', async () => {
  const { world, ada, type } = await startScripts(
    {
      's.lua': lua(
        's',
        `local rules = require("portalspace/plugins")
        local inventory, npc = ctx.services.get(rules.Inventory), ${NPC}
        inventory.define(ctx, { scroll = { name = "Scroll", use = function(reader) reader.teleport({ x = 40, y = 0 }) return true end } })
        ctx.services.get(rules.Behaviours).start(ctx, npc, { function() return function() npc.walkTo("9,0") return false end end,
          function() return function() print(select(2, pcall(ctx.time.wait, 1))) npc.remove() end end })
        ctx.commands.add("go", { help = "", run = function(call)
          inventory.add(call.player, "scroll", 2) inventory.use(call.player, "scroll") print(inventory.count(call.player, "scroll"))
        end })`,
        'dependencies = { "inventory", "behaviours" },',
      ),
    },
    { plugins: rulePlugins },
  );
  expect((await type('/go', 10)).toSorted()).toEqual(['1', expect.stringContaining('nothing can wait here')]);
  await world.tick();
  expect(ada.position.x).toBeCloseTo(40);
});

test('changing an event after a wait is an error, and not lost in silence', async () => {
  expect(
    await outputOf(
      `local Asked = ps.defineEvent("asked")
      ctx.events.on(Asked, function(event) player.teleport("9,9") event.cancelled = true end)
      ctx.events.emit(Asked, { cancelled = false })`,
      {},
      5,
    ),
  ).toEqual([expect.stringContaining('s.lua:3: This event is over')]);
});

test('stored strings come back byte for byte, and nil removes a value', async () => {
  const { world, said } = await startScripts({
    's.lua': lua(
      's',
      `local packed, cut = string.pack("<i4d", -2, 0.1), ("é🙂"):sub(1, 4)
      local saved = ctx.storage.get("k")
      if saved then return print(saved[1] == packed, saved[2][cut] == "\\u{FFFD}", ctx.worlds.storage.get("k") == cut, ctx.storage.keys()) end
      ctx.storage.set("k", { packed, { [cut] = "\\u{FFFD}" } })
      ctx.worlds.storage.update("k", function() return cut end)
      ctx.storage.set("gone", false) ctx.storage.set("gone", nil)`,
    ),
  });
  await world.restart();
  expect([...said(), ...world.logs.map(({ message }) => message)]).toContain('true true true { "k" }');
});

test("a list's default may be {}, and args keep their order whatever else the source has", async () => {
  const { type, said } = await startScripts({
    's.lua': lua(
      's',
      `local other = { x = 1, y = 2 } print(#ctx.settings.names)
      ctx.commands.add("go", { help = "", args = { y = "number", x = "number" }, run = function(call) print(call.args) end })`,
      'settings = { names = { type = "list", of = "text", default = {} } },',
    ),
  });
  expect([...said(), ...(await type('/go 1 2'))]).toEqual(['0', '{ x = 2, y = 1 }']);
});

test.each([
  ['player:setVisible(player, false)', 'Call player.setVisible with a dot'],
  ['ctx.random:pick({ 1 })', 'Call ctx.random.pick with a dot'],
  ['for entity in ctx.entities.all() do end', 'ipairs(list)'],
  ['ps.distance(player, player)', 'such as player.position'],
  ['print(os.time())', 'Use ctx.time.seconds'],
  ['print(portalspace.none)', 'require("portalspace")'],
])('%s is told what to write', async (code, advice) => {
  expect(await outputOf(code)).toEqual([expect.stringContaining(advice)]);
});

test('a key that is a word of Lua is told what to write', async () => {
  await expect(outputOf('local list = { { do = "wander" } }')).rejects.toThrow('write ["do"] = …');
});

test.skipIf(!FENNEL)('Fennel from Windows keeps its lines', async () => {
  const source = `\uFEFF; é\n{:name :f :apiVersion 1\n :setup (λ [ctx]\n  (case {:a 1} {: a} (print a))\n  (ctx.time.wait 0)\n  (error :late))}`;
  const { world, said } = await startScripts({ 'fennel.lua': FENNEL!, 'f.fnl': source.replaceAll('\n', '\r\n') });
  await world.tick(3);
  expect(said()).toEqual(['1', expect.stringContaining('f.fnl:6: late')]);
});
