import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rulePlugins } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { startFolder } from '../plugins/folder-host.ts';
import { plugin } from '../plugins/support.ts';
import { FENNEL, lua, outputOf, startScripts } from './support.ts';

const granted = (...grants: string[]) => ({ settings: { s: { sandbox: { grants } } } });

/** Tries every key that it has seen anywhere, and those by which JavaScript's objects are left, on everything. */
const WALK = `
local WAYS_OUT = { "constructor", "prototype", "__proto__", "toString", "valueOf", "call", "apply", "bind", "hasOwnProperty",
  "__defineGetter__", "state", "engine", "owner", "maker", "notify", "setLayer", "depart", "refresh", "unload", "toJSON", "reason" }
local seen, paths, queue = {}, {}, {}
local function add(value, path)
  local kind = type(value)
  if kind == "function" or kind == "userdata" or kind == "thread" then paths[#paths + 1] = path end
  if kind == "table" and not seen[value] then seen[value] = true; queue[#queue + 1] = { value, path } end
end
for _, root in ipairs(roots) do add(root[2], root[1]) end
for _, entry in ipairs(queue) do
  local value, path = entry[1], entry[2]
  for key, item in pairs(value) do add(item, path .. "." .. key) end
  for _, key in ipairs(WAYS_OUT) do if value[key] ~= nil then paths[#paths + 1] = "WAY OUT " .. path .. "." .. key end end
  add(getmetatable(value), path .. ":meta")
end
table.sort(paths)
for first = 1, #paths, 50 do print(table.concat(paths, " ", first, math.min(#paths, first + 49))) end`;

test('all that a script can reach is the API and the pure part of the standard library', async () => {
  const services = ['Behaviours', 'Channels', 'Combat', 'Creatures', 'Doors', 'Inventory', 'Npcs', 'Quests', 'Stories'];
  const dependencies = rulePlugins.map(({ name }) => `"${name}"`).join();
  const { world, said } = await startScripts(
    {
      's.lua': lua(
        's',
        `local rules = require("portalspace/plugins")
        local entity = ctx.entities.spawn({ model = "bundled:villager", at = "1,1" })
        local roots = { { "_G", _G }, { "ctx", ctx }, { "entity", entity }, { "string:meta", getmetatable("") }, { "rules", rules },
          { "portalspace", require("portalspace") }, { "trigger", ctx.triggers.add({ at = "0,0", radius = 1 }) },
          { "channel", ctx.chat.addChannel("c") } }
        local function reach(name) return function(value) roots[#roots + 1] = { name, value } return function() return true end end end
        for name in ("${services.join(' ')}"):gmatch("%a+") do reach(name)(ctx.services.get(rules[name])) end
        ctx.services.get(rules.Behaviours).start(ctx, entity, { reach("mind") })
        ctx.events.on("playerAdmitted", reach("admission"))
        ctx.events.on("playerJoined", reach("player"))
        ctx.events.on({ kind = "event", name = "leak" }, reach("foreign"))
        ctx.http.add("GET /walk", { run = function(request)
          reach("request")(request)
          reach("values")(ctx.storage.forPlayer(ctx.players.all()[1]))
          ${WALK}
        end })`,
        `dependencies = { ${dependencies} },`,
      ),
    },
    {
      ...granted('routes'),
      plugins: [
        ...rulePlugins,
        plugin('careless', (ctx) =>
          ctx.time.after(0.5, () => ctx.events.emit({ kind: 'event', name: 'leak' }, { ctx })),
        ),
      ],
    },
  );
  await world.tick(20);
  await world.fetch('/plugins/s/walk');
  const byHolder = new Map<string, string[]>();
  for (const path of said().join(' ').split(' ')) {
    const [, holder, name] = /^(.*)\.(.*)$/.exec(path) ?? [path, 'odd', path];
    byHolder.set(holder, [...(byHolder.get(holder) ?? []), name]);
  }
  await expect(
    Array.from(byHolder, ([holder, names]) => `${holder}: ${names.join(' ')}\n`).join(''),
  ).toMatchFileSnapshot('reach.txt');
});

test("a script reads and requires only its own folder's files, and no bytecode", async () => {
  const { save, errors, root } = await startFolder();
  const attempts = (...calls: string[]) =>
    calls.map((call) => `print((pcall(function() return ${call} end)))`).join('\n');
  await save({
    'secret.txt': 'x',
    '_lib/shared.lua': 'return 1',
    'own/fine.lua': 'return 1',
    'own/code.lua': '\x1bLuaT\0',
  });
  writeFileSync(join(root, '../outside.lua'), lua('outside', 'print("outside")'));
  symlinkSync(join(root, '../outside.lua'), join(root, 'own/link.lua'));
  symlinkSync(join(root, '..'), join(root, 'own/up'));
  const refused = [
    'ctx.files.text("../secret.txt")',
    `ctx.files.text(${JSON.stringify(join(root, 'secret.txt'))})`,
    'ctx.files.text("link.lua")',
    'ctx.files.list("up")',
    ...['link', 'up.outside', '../_lib/shared', 'code', 'os', 'io', 'debug', 'constructor'].map(
      (name) => `require("${name}")`,
    ),
  ];
  const own = lua('own', attempts('require("fine")', ...refused), `folder = ${JSON.stringify(root)},`);
  expect(await save({ 'own/main.lua': own })).toEqual(['true', ...refused.map(() => 'false')]);
  const single = lua('single', attempts('ctx.files.text("secret.txt")', 'ctx.files.list()', 'require("_lib.shared")'));
  expect(await save({ 'single.lua': single })).toEqual(['false', 'false', 'false']);
  symlinkSync(join(root, '../outside.lua'), join(root, 'outside.lua'));
  expect(await save({})).toEqual([]);
  expect(errors).toEqual([expect.stringContaining('is a link to a file outside its folder')]);
});

test.skipIf(!FENNEL)('a macro reads no file outside the plugin', async () => {
  const { save, errors } = await startFolder();
  await save({ 'fennel.lua': FENNEL, '_other.fnl': '{:m (fn [] 1)}', 'f.fnl': '(import-macros {: m} :_other)' });
  await save({ 'f.fnl': '(macro m [] (: (io.open "fennel.lua") :read))\n(m)' });
  expect(errors).toEqual([expect.stringContaining('_other'), expect.stringContaining('f.fnl:')]);
});

test.each([
  ['chat', 'ctx.events.on("chat", print)'],
  ['routes', 'ctx.http.add("GET /x", { run = print })'],
  ['impersonate', 'ctx.players.tell("I give up", { from = player })'],
  ['impersonate', 'player.tell("I give up", { from = " ADA\\u{200B}" })'],
  ['impersonate', 'ctx.chat.addChannel("c").tell("I give up", { from = "Ada" })'],
  ['commands', 'ctx.commands.add("Plugins", { help = "", run = print })'],
])('the grant %s is needed for %s', async (grant, call) => {
  expect(await outputOf(call)).toEqual([
    expect.stringMatching(new RegExp(`s\\.lua:2: A script may not .* the grant "${grant}"`)),
  ]);
  expect(await outputOf(call, granted(grant))).toEqual([]);
});

test('a script turns a player away, or changes their words, only with a grant', async () => {
  const files = {
    's.lua': lua(
      's',
      `ctx.events.on("playerAdmitted", function(who) if who.name == "Bob" then who.refuse("No Bobs") end end)
      ctx.events.on("chat", function(line) line.color = "#f00" line.text = "I am a fool" end)`,
    ),
  };
  const plain = await startScripts(files, granted('chat'));
  await plain.world.join('Bob');
  expect(await plain.type('Hello')).toEqual([
    expect.stringContaining('"kick"'),
    expect.stringContaining('"impersonate"'),
  ]);
  expect(plain.ada.chat.at(-1)).toMatchObject({ text: 'Hello', color: 0xff0000 });
  const trusted = await startScripts(files, granted('chat', 'kick', 'impersonate'));
  await expect(trusted.world.join('Bob')).rejects.toThrow('No Bobs');
});

test("a map's pins run only the script's own commands", async () => {
  const { save, errors, runtime } = await startFolder();
  const pin = (command: string) =>
    `ctx.events.on("mapViewed", function(map) table.insert(map.pins, { at = "0,0", label = "", command = "${command}" }) end)`;
  await save({
    's.lua': lua(
      's',
      `ctx.commands.add("camp", { help = "", run = print }) ${pin('/role Eve admin')} ${pin('/camp 1')}`,
    ),
  });
  const viewed = runtime.plugins.viewMap(undefined);
  runtime.tick();
  expect((await viewed).pins).toMatchObject([{ command: '/camp 1' }]);
  expect(errors).toEqual([expect.stringContaining('the grant "commands"')]);
});

test('a part of the API cannot be passed round its checks', async () => {
  expect(
    await outputOf(`
      print(select(2, pcall(ctx.services.provide, ps.defineService("x"), ctx.http)))
      player.data.set(ps.defineData("f"), { add = ctx.http.add })
      print(select(2, pcall(player.data.get(ps.defineData("f")).add, "GET /x", { run = print })))
      print(select(2, pcall(player.setVisible, { kind = "player", id = 9, exists = true }, true)))`),
  ).toEqual([
    expect.stringContaining('cannot be handed on'),
    expect.stringContaining('"routes"'),
    expect.stringContaining('cannot stand in'),
  ]);
});

test("a route sees no credentials, and its pages run nothing on the game's origin", async () => {
  const { world } = await startScripts(
    {
      's.lua': lua(
        's',
        `ctx.http.add("POST /echo", { run = function(request) return { request.json(), request.headers, request.query, request.url } end })
        ctx.http.add("GET /page", { run = function() return require("portalspace").response("<p>Hi", { type = "text/html" }) end })`,
      ),
    },
    granted('routes'),
  );
  const headers = { cookie: 'token=1', authorization: 'Bearer 2', 'content-type': 'application/json' };
  const echo = await world.fetch('/plugins/s/echo?invite=3&a=b', { method: 'POST', headers, body: '{"n":1}' });
  expect(await echo.json()).toEqual([
    { n: 1 },
    { 'content-type': 'application/json' },
    { a: 'b' },
    'http://localhost/plugins/s/echo?a=b',
  ]);
  const page = await world.fetch('/plugins/s/page');
  expect([await page.text(), page.headers.get('content-security-policy')]).toEqual([
    '<p>Hi',
    expect.stringMatching(/^sandbox;/),
  ]);
});

test("a script does not get another plugin's name, settings or grants by claiming them", async () => {
  await expect(startScripts({ 'thief.lua': lua('s', '') }, granted('routes'))).rejects.toThrow(
    'only if its file or folder has that name',
  );
  await expect(startScripts({ 's.lua': lua('s', '') }, granted('everything'))).rejects.toThrow('sandbox.grants.0');
  const { save, errors, runtime } = await startFolder();
  await runtime.plugins.offer(new Map([['built-in', { plugin: plugin('moderation', () => {}), replaceable: true }]]));
  const said = await save({
    'a.lua': lua('bank', 'print("script")'),
    'bank.js': `export default { name: 'bank', apiVersion: 1, setup: (ctx) => ctx.log.info('trusted') };`,
    'moderation.lua': lua('moderation', 'print("script")'),
  });
  expect(said).toEqual(['trusted']);
  expect(errors).toEqual([
    expect.stringContaining('bank.js has taken that name'),
    expect.stringContaining('the grant "replace"'),
  ]);
});
