import { rulePlugins } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { lua, startScripts } from './support.ts';

/** Each tick it calls functions of the API at random, with whatever it has come by. */
const MONKEY = `
local rules, ps = require("portalspace/plugins"), require("portalspace")
local KEYS = { "at", "model", "name", "key", "type", "text", "x", "y", "z", "cell", "id", "kind", "radius", "run", "help", "to", "from",
  "archetype", "position", "traits", "tags", "setup", "onEnter", "seconds", "attachment", "choices", "toString", "toJSON", "then", "length" }
local pool = { 0, -1, 1, 0.5, 1e308, 0 / 0, 1 / 0, true, false, "", "a", "0,0", "everyone", "tick", "entitySpawned", "bundled:villager", "\\xff",
  {}, { x = 1, y = 2, z = 0, cell = 0 }, { model = "bundled:villager", at = "1,1" }, ps.none, ps.defineData("d"), ps.defineEvent("e"),
  rules.Died, rules.Damaged, rules.PackChanged, function() end, function() error("no") end, function() return {} end,
  function() ctx.time.wait(0) error("late") end }
local calls = {}
local function learn(holder)
  for key, member in pairs(holder) do
    if type(member) == "function" then calls[#calls + 1] = member
    elseif getmetatable(member) == "handle" and key ~= "log" then learn(member) end
  end
end
local function junk(depth)
  if depth > 2 or math.random(3) > 1 then return ctx.random.pick(pool) end
  local made = {}
  for place = 1, math.random(4) do made[depth == 1 and place or ctx.random.pick(KEYS)] = junk(depth + math.random(2)) end
  return made
end
for _, key in pairs(rules) do if key.kind == "service" then learn(ctx.services.get(key)) end end
local entity = ctx.entities.spawn({ model = "bundled:villager", at = "2,2" })
learn(entity)
learn(ctx)
pool[#pool + 1] = entity
ctx.players.each(function(player) learn(player) for _ = 1, 6 do pool[#pool + 1] = player pool[#pool + 1] = ctx end end)
ctx.time.every(0, function()
  for _ = 1, 40 do ctx.task(function() pcall(ctx.random.pick(calls), junk(0), junk(0), junk(0)) end) end
end)`;

test.each([1])('whatever a script passes to the API, the world carries on (seed %i)', async (seed) => {
  const dependencies = `dependencies = { ${rulePlugins.map(({ name }) => `"${name}"`).join()} },`;
  const { world, ada, said } = await startScripts(
    { 's.lua': lua('s', MONKEY, dependencies) },
    { seed, plugins: rulePlugins, settings: { s: { sandbox: { grants: 'all', limits: { fuel: 1e8 } } } } },
  );
  await world.tick(100);
  expect(said().filter((line) => line.includes('is disabled') || line.includes('will be restarted'))).toEqual([]);
  expect(Object.values(ada.position).every(Number.isFinite)).toBe(true);
  expect(Object.keys(Object.prototype)).toEqual([]);
});
