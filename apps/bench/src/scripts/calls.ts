// What one call of the API takes, with the host's work and the loop around it.
import { median, round } from '../statistics.ts';
import { onStage } from './stage.ts';

export interface CallTimes {
  medianUs: number;
  /** By call. */
  us: Record<string, number>;
}

const ROUNDS = 41;
const BATCH = 500;

/** From the cheapest kinds to the dearest, in Lua. `i` counts the calls. */
const CALLS: Record<string, string> = {
  'time.tick': 'ctx.time.tick',
  'random.next': 'ctx.random.next()',
  'entity.hasTag': 'sign.hasTag("sign")',
  'entity.position': 'player.position',
  'entities.get': 'ctx.entities.get(id)',
  'players.all': 'ctx.players.all()',
  'data.get': 'sign.data.get(key)',
  'world.groundAt': 'ctx.world.groundAt(i, 3)',
  'storage.get': 'ctx.storage.get("score")',
  'storage.set': 'ctx.storage.set("score", i)',
  'entity.face': 'sign.face(i)',
  'entity.set': 'sign.set({ scale = 1 + i / 1000 })',
  'entities.find': 'ctx.entities.find({ tag = "sign" })',
  // So many changes would pass what a script may send to a player.
  'ui.show, unchanged': 'ctx.ui.show(player, "bar", { type = "bar", value = 5, max = 10 })',
  'spawn and remove': 'ctx.entities.spawn({ model = "bundled:herb", at = { x = 5, y = 5 } }).remove()',
};
const casesOf = (write: (name: string, code: string) => string): string =>
  Object.entries(CALLS)
    .map(([name, code]) => write(JSON.stringify(name), code))
    .join('\n');

const SOURCES = {
  lua: `
local ps = require("portalspace")
return { name = "calls", apiVersion = 1, setup = function(ctx)
  local player, key = ctx.players.all()[1], ps.defineData("calls.key")
  local sign = ctx.entities.spawn({ model = "bundled:signpost", at = { x = 3, y = 3 }, tags = { "sign" } })
  local id = sign.id
  sign.data.set(key, 1)
  ctx.storage.set("score", 1)
  ctx.services.provide(ps.defineService("calls"), {
    ${casesOf((name, code) => `[${name}] = function() local last for i = 1, ${BATCH} do last = ${code} end end,`)}
  })
  ctx.players.tell("ready")
end }`,
  ts: `
import { defineData, defineService } from 'portalspace';
export default { name: 'calls', apiVersion: 1, setup(ctx) {
  const [player, key] = [ctx.players.all()[0], defineData('calls.key')];
  const sign = ctx.entities.spawn({ model: 'bundled:signpost', at: { x: 3, y: 3 }, tags: ['sign'] });
  const { id } = sign;
  sign.data.set(key, 1);
  ctx.storage.set('score', 1);
  ctx.services.provide(defineService('calls'), {
    ${casesOf((name, code) => `${name}() { let last; for (let i = 1; i <= ${BATCH}; i++) last = ${code.replaceAll(' =', ':')}; return last; },`)}
  });
  ctx.players.tell('ready');
} };`,
};

/** A script has no clock, so a third plugin times either language's batches, one to a tick. */
const stopwatch = (name: string): string => `
import { defineService } from 'portalspace';
export default { name: 'stopwatch', apiVersion: 1, dependencies: ['calls'], setup(ctx) {
  const batch = ctx.services.get(defineService('calls'))['${name}'];
  const times = [];
  const stop = ctx.events.on('tick', () => {
    const startMs = performance.now();
    batch();
    if (times.push(performance.now() - startMs) < ${ROUNDS}) return;
    stop();
    ctx.players.tell('${name}: ' + times.map((ms) => ms.toFixed(4)).join(' '));
  });
} };`;

export function measureCalls(language: keyof typeof SOURCES): Promise<CallTimes> {
  const settings = language === 'lua' ? { calls: { sandbox: { limits: { fuel: 100_000_000 } } } } : {};
  return onStage('flat', settings, async ({ save }) => {
    await save(`calls.${language}`, SOURCES[language], 'ready');
    const us: Record<string, number> = {};
    for (const name of Object.keys(CALLS)) {
      const [, times] = (await save('stopwatch.ts', stopwatch(name), `${name}: `)).split(': ');
      us[name] = round((1000 * median(times.split(' ').map(Number))) / BATCH);
    }
    return { medianUs: median(Object.values(us)), us };
  });
}
