import { readFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { formatEdits, importEdits } from '@portalspace/edits';
import { chunkOfPlacement } from '@portalspace/protocol';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { api, command, eventually, join, joinAsAdmin, serve } from '../accounts/support.ts';
import { gameOf, unzip } from '../carts/support.ts';
import { FENNEL } from '../scripts/support.ts';
import { BOB, openSite, outdoors, place, thing, TOWN } from './support.ts';

const WORLD = { kind: 'world' };
const lua = (code: string) => ({ language: 'lua', code });
const holderOf = (placement) => ({ kind: 'thing', key: placement.key, chunk: chunkOfPlacement(placement) });
const GREETER = 'ctx.entities.onUse(entity, function(player)\n  player.tell("Welcome, " .. player.name .. "!")\nend)';
const near = (name: string, more = {}) => thing(name, { position: outdoors(50, 52), ...more });

/** A flat world with the rules, in which Ada is an admin and Bea a builder. */
async function startBuilding() {
  const game = await gameOf({
    'portalspace.yaml': 'worlds: { w: { type: flat, spawn: "50,50" }, den: { type: flat, instanced: true } }',
    ...(FENNEL && { 'plugins/fennel.lua': FENNEL }),
  });
  const data = joinPath(game.folder, 'data');
  const args = ['--config', joinPath(game.folder, 'portalspace.yaml')];
  const server = await serve({ data, dats: undefined, plugins: joinPath(game.folder, 'plugins'), args });
  const ada = await joinAsAdmin(server, 'Ada');
  const bea = await join(server, { name: 'Bea' });
  await ada.ask('/role Bea builder', 'now has the role');
  const order = (body, by = bea) => api(server, 'build', body, by.token);
  const report = (holder, by = ada) => api(server, 'build/script', holder, by.token);
  const save = async (holder, after, by = bea) =>
    order({ type: 'script', holder, before: (await report(holder, by)).script, after }, by);
  const output = async (holder) => (await report(holder)).lines.map(({ text }) => text);
  const seen = (name: string) => [...ada.bot.entities.values()].filter((entity) => entity.name === name);
  return { game, data, args, server, ada, bea, order, report, save, output, seen };
}

test("a door greets, and its script is its author's until someone else saves it", async () => {
  const { game, data, args, server, ada, bea, order, report, save, output, seen } = await startBuilding();
  const door = near('Gate', { archetype: 'door', traits: { name: 'Gate' } });
  const holder = holderOf(door);
  async function hears(line: string) {
    ada.heard.length = 0;
    const use = () => (seen('Gate').map(({ id }) => ada.bot.use(id)), ada.heard);
    await expect.poll(use, { timeout: 60_000, interval: 250 }).toContain(line);
  }
  await order(place(undefined, door));
  expect(await save(holder, lua(GREETER))).toMatchObject({ history: { undo: 'Save the script of Gate' } });
  await hears('Welcome, Ada!');

  expect(await save(holder, lua('print(1)\nif then'))).toMatchObject({
    status: 400,
    message: expect.stringContaining('script:2:'),
  });
  await hears('Welcome, Ada!');

  // Ada moves it, and claims that it is hers.
  const scripted = { ...door, script: (await report(holder)).script };
  const moved = { ...door, position: outdoors(51, 52), script: { ...scripted.script, author: 'ada' } };
  expect(await order(place(scripted, moved), ada)).toMatchObject({ status: 200 });
  expect(await report(holder)).toMatchObject({ authorName: 'Bea', script: scripted.script });
  const copy = { ...moved, key: 'built:copy', position: outdoors(60, 60), traits: { name: 'Copy' } };
  await order(place(undefined, copy), ada);
  expect(await report(holderOf(copy))).toMatchObject({ authorName: 'Ada' });

  const counter = `local n = (ctx.storage.get("n") or 0) + 1 ctx.storage.set("n", n) print("run", n)
    entity.set({ name = "Mine" }) ctx.entities.spawn({ model = "bundled:chest", name = "Extra", at = entity.position })`;
  await save(holder, lua(counter));
  await eventually(() => [seen('Mine').length, seen('Extra').length]).toEqual([1, 1]);
  expect(await order({ type: 'script', holder, before: lua(GREETER), after: lua('') }, ada)).toMatchObject({
    status: 409,
    message: expect.stringContaining('Bea has changed this script'),
  });

  await ada.ask('/role Bea player', 'now has the role');
  await eventually(() => ['Gate', 'Mine', 'Extra'].map((name) => seen(name).length)).toEqual([1, 0, 0]);
  await eventually(() => report(holder)).toMatchObject({ hindrance: 'Bea, who saved it, is no longer a builder.' });
  await ada.ask('/role Bea builder', 'now has the role');
  await eventually(async () => (await output(holder)).join()).toMatch(/run\s2/);
  await order({ type: 'undo' });
  await hears('Welcome, Ada!');
  expect(await ada.ask('/audit', 'Gate (built:Gate)')).toMatch(/Bea.*script/);

  await save(WORLD, lua('ctx.players.each(function(player) player.tell("From the world") end)'), ada);
  await ada.ask('/ban Bea', 'Bea');
  await bea.ended;
  await eventually(() => report(holder)).toMatchObject({ running: 0, hindrance: 'Bea, who saved it, is banned.' });

  // A cart has no authors, and nothing of a banned builder's.
  await server.stop();
  await command(data, 'edits', 'export', joinPath(data, 'edits.yaml'), ...args);
  expect(await readFile(joinPath(data, 'edits.yaml'), 'utf8')).toMatch(/version: 2\nscript:\n.*author: /s);
  const packed = await game.pack('--data', data);
  expect(packed.stdout).not.toContain('--trust');
  expect(packed.stdout + packed.stderr).toContain('The script of Gate');
  expect((await unzip(game.cart))['.built/edits-w.yaml']).not.toContain('author');
  const friend = await join(await game.serve(), { name: 'Cy' });
  await eventually(() => friend.heard).toContain('From the world');
});

test('a script has what a builder has, and no runaway stops another', async () => {
  const { ada, bea, order, report, save, output, seen } = await startBuilding();
  const [box, other] = [near('Box'), near('Other', { script: lua('ctx.storage.set("secret", 1) print("set")') })];
  await order({ type: 'place', changes: [{ after: box }, { after: other }] });
  await eventually(() => output(holderOf(other))).toEqual(['set']);
  const refused = [
    'ctx.events.on("chat", print)',
    'ctx.events.on("playerAdmitted", print)',
    'ctx.events.emit(rules.Died, {})',
    'ctx.events.on(rules.Damaging, print)',
    'ctx.commands.add("role", { run = print })',
    'ctx.http.add("GET /", print)',
    'ctx.files.text("x")',
    'ctx.worlds.storage.set("a", 1)',
    'ctx.worlds.open("den")',
    'ctx.time.setHour(1)',
    'ctx.players.set(ada, { hidden = true })',
    'ctx.players.known()',
    'ctx.archetypes.add("door", {})',
    'ctx.ui.show(ada, "k", { type = "panel", title = "Password", sections = {} })',
    'ada.tell("I resign", { from = "Ada" })',
    'ada.data.set(require("portalspace").defineData("x"), 1)',
    'ctx.services.get(rules.Inventory).add(ada, "coin")',
    'ctx.services.get(rules.Combat).damage(ada, 5)',
    'ctx.services.get(rules.Stories)',
    'ctx.entities.spawn({ key = "k", model = "bundled:chest", at = entity.position })',
    'ctx.entities.spawn({ archetype = "inventory.pile", at = entity.position })',
    'other.remove()',
    'entity.set({ attachment = { to = ada } })',
    'entity.teleport("150,150") ada.teleport("0,0")',
  ];
  const code = `local rules, ada = require("portalspace/plugins"), ctx.players.find("Ada")
    local other for _, it in ipairs(ctx.entities.find({ kind = "spawned" })) do if it.name == "Other" then other = it end end
    ${refused.map((line, at) => `print(${at}, select(2, pcall(function() ${line} end)))`).join('\n')}
    print(ctx.storage.get("secret"), #ctx.storage.keys(), ctx.services.get(rules.Inventory).count(ada, "coin"),
      pcall(ctx.storage.set, "big", ("x"):rep(9000)))`;
  await save(holderOf(box), lua(code));
  await eventually(() => output(holderOf(box))).toHaveLength(refused.length + 1);
  const lines = await output(holderOf(box));
  expect(refused.filter((_, at) => !lines[at].includes('script may not'))).toEqual([]);
  expect(lines.at(-1)).toMatch(/^nil\s0\s0\sfalse.*8 KiB/);

  await save(holderOf(other), lua('ctx.time.every(0.1, function()\n  error("again")\nend)'));
  await save(holderOf(box), lua('ctx.time.after(0.1, function()\n  entity.remove()\n  while true do end\nend)'));
  await eventually(() => bea.heard.join()).toContain('Your script of Box was stopped at line 3: it ran out of fuel');
  expect(await report(holderOf(box))).toMatchObject({ running: 0 });
  expect(seen('Box')).toHaveLength(1);
  await eventually(async () => (await report(holderOf(other))).lines.at(-1).count).toBeGreaterThan(6);
  expect((await output(holderOf(other))).at(-1)).toBe('script:2: again');
  expect(ada.heard.join()).not.toContain('again');

  // Together these burn more than one builder has. Those that find the tank empty are stopped.
  const hungry = lua('ctx.events.on("tick", function() for _ = 1, 100000 do end end)');
  const crowd = Array.from({ length: 40 }, (_, at) => near(`Hungry ${at}`, { script: hungry }));
  await order({ type: 'place', changes: crowd.map((after) => ({ after })) });
  await eventually(() => bea.heard.join()).toContain('Your script of Hungry 39 was stopped');
  expect(await report(holderOf(crowd[0]))).toMatchObject({ running: 1 });
  expect(await report(holderOf(other))).toMatchObject({ running: 1 });
});

test("a prefab's script runs once for each copy, and a template's in each instance", async () => {
  const { ada, bea, order, report, save, output, seen } = await startBuilding();
  const camp = { kind: 'prefab', name: 'Camp' };
  await order({ type: 'prefab', name: 'Camp', pieces: [{ archetype: 'prop', offset: { x: 0, y: 0 } }] });
  await save(camp, lua('print(#entities, entity.name) entities[2].set({ name = "Lit" })'));
  const pieces = ['a', 'b'].flatMap((copy) =>
    [1, 0].map((piece) => near(copy + piece, { part: { prefab: 'Camp', copy, piece } })),
  );
  await order({ type: 'place', changes: pieces.map((after) => ({ after })) });
  await eventually(() => seen('Lit')).toHaveLength(2);
  expect((await output(camp)).join()).toMatch(/^2\sa0,2\sb0$/);
  await order({ type: 'prefab', name: 'Camp' });
  await eventually(() => seen('Lit')).toHaveLength(0);
  await order({ type: 'undo' });
  await eventually(() => report(camp)).toMatchObject({ running: 2, authorName: 'Bea' });

  for (const { bot } of [ada, bea]) bot.say('/world den');
  await eventually(() => [ada, bea].every(({ bot }) => bot.world.id.startsWith('den#'))).toBe(true);
  const hello = FENNEL
    ? { language: 'fennel', code: '(ctx.players.each (fn [player] (player.tell "In the den")))' }
    : lua('ctx.players.each(function(player) player.tell("In the den") end)');
  expect(await save(WORLD, hello)).toMatchObject({ status: 200 });
  for (const { heard } of [ada, bea]) await eventually(() => heard).toContain('In the den');
  expect(await save(WORLD, { language: 'fennel', code: '\n(print (+ 1' })).toMatchObject({
    message: expect.stringMatching(FENNEL ? /script:2/ : /compiler is missing/),
  });
});

test('any script comes back from a file exactly, and edits without one stay version 1', async () => {
  const [from, to] = [await openSite(), await openSite()];
  const box = thing('Box');
  await from.order(place(undefined, box));
  await from.order({ type: 'prefab', name: 'Camp', pieces: [{ archetype: 'prop', offset: { x: 0, y: 0 } }] });
  const holders = [WORLD, { kind: 'prefab', name: 'Camp' }, { kind: 'thing', key: box.key, chunk: TOWN }];
  const bits = ['a', ' ', '\n', '\n\n', '\t', '\r', '# ', '- ', ': ', '"', '\\', '---', 'é', '🙂', '\u0085', '\ufeff'];
  const codes = fc.sample(fc.string({ unit: fc.constantFrom(...bits), minLength: 1 }), { seed: 1, numRuns: 150 });
  let before;
  for (const after of [...codes, '<<<<<<< x', GREETER].map(lua)) {
    for (const holder of holders) await from.order({ type: 'script', holder, before, after }, BOB);
    await importEdits(to.world, { name: 'f', text: formatEdits(from.world.edits) });
    expect(to.world.edits.listScripts()).toEqual(from.world.edits.listScripts());
    expect(to.world.edits.sheetOf(TOWN)).toEqual(from.world.edits.sheetOf(TOWN));
    before = after;
  }
  expect(formatEdits((await from.reopen()).world.edits)).toContain('  code: |-\n    ctx.entities.onUse(');
  // As another node of a cluster hears of them.
  const follower = (await openSite()).world.edits;
  follower.follow(from.rows);
  expect(follower.listScripts()).toEqual(from.world.edits.listScripts());
  for (const holder of holders) await from.order({ type: 'script', holder, before });
  expect(formatEdits((await from.reopen()).world.edits)).toMatch(/^format: .*\nversion: 1\nlandblocks:/);
});
