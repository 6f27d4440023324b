// How soon a saved plugin is live, and what idle ones cost.
import { setTimeout as sleep } from 'node:timers/promises';
import { median, megabytes, round } from '../statistics.ts';
import { cpuMs } from '../ticking.ts';
import { type Language, onStage, type Stage } from './stage.ts';

export interface Living {
  saveToLiveMs: number;
  slowestSaveMs: number;
  /** These three are for all the idle plugins together. */
  idleTickMs: number;
  idleTickPercent: number;
  idleProcessMs: number;
  residentMbEach: number;
}

export const IDLE_PLUGINS = 20;
const RELOADS = 30;
const IDLE_SECONDS = 10;
const TICK_MS = 1000 / 30;
const NAMES = Array.from({ length: IDLE_PLUGINS }, (_, index) => `idle${index}`);

/** Each holds one of most things that a plugin can, and has a handler on every tick that finds nothing to do. */
const SOURCES: Record<Language, (name: string, version: number) => string> = {
  ts: (name, version) => `
import { definePlugin } from 'portalspace';
export default definePlugin({
  name: '${name}',
  apiVersion: 1,
  setup(ctx) {
    let chats = 0;
    const { x, y } = ctx.world.spawn;
    const sign = ctx.entities.spawn({ model: 'bundled:villager', at: { x: x + 9, y }, prompt: 'Talk' });
    ctx.entities.onUse(sign, (player) => player.tell('Hello'));
    ctx.triggers.add({ at: { x, y: y + 9 }, radius: 2, onEnter: (player) => player.tell('Halt') });
    ctx.commands.add('${name}', { help: 'Count', run: ({ player }) => player.tell(String(chats)) });
    ctx.events.on('chat', () => chats++);
    ctx.events.on('tick', () => chats > 100 && ctx.players.tell('Hush'));
    ctx.time.every(1, () => (chats = 0));
    ctx.ui.show('everyone', 'version', { type: 'text', text: 'version ${version}' });
    ctx.players.tell('${name} ${version}');
  },
});`,
  lua: (name, version) => `
return { name = "${name}", apiVersion = 1, setup = function(ctx)
  local chats = 0
  local x, y = ctx.world.spawn.x, ctx.world.spawn.y
  local sign = ctx.entities.spawn({ model = "bundled:villager", at = { x = x + 9, y = y }, prompt = "Talk" })
  ctx.entities.onUse(sign, function(player) player.tell("Hello") end)
  ctx.triggers.add({ at = { x = x, y = y + 9 }, radius = 2, onEnter = function(player) player.tell("Halt") end })
  ctx.commands.add("${name}", { help = "Count", run = function(call) call.player.tell(tostring(chats)) end })
  ctx.events.on("chat", function() chats = chats + 1 end)
  ctx.events.on("tick", function() if chats > 100 then ctx.players.tell("Hush") end end)
  ctx.time.every(1, function() chats = 0 end)
  ctx.ui.show("everyone", "version", { type = "text", text = "version ${version}" })
  ctx.players.tell("${name} ${version}")
end }`,
  fnl: (name, version) => `
(fn setup [ctx]
  (var chats 0)
  (local {: x : y} ctx.world.spawn)
  (local sign (ctx.entities.spawn {:model "bundled:villager" :at {:x (+ x 9) : y} :prompt :Talk}))
  (ctx.entities.onUse sign #($1.tell :Hello))
  (ctx.triggers.add {:at {: x :y (+ y 9)} :radius 2 :onEnter #($1.tell :Halt)})
  (ctx.commands.add :${name} {:help :Count :run #($1.player.tell (tostring chats))})
  (ctx.events.on :chat #(set chats (+ chats 1)))
  (ctx.events.on :tick #(when (> chats 100) (ctx.players.tell :Hush)))
  (ctx.time.every 1 #(set chats 0))
  (ctx.ui.show :everyone :version {:type :text :text "version ${version}"})
  (ctx.players.tell "${name} ${version}"))
{:name :${name} :apiVersion 1 : setup}`,
};

async function measure(stage: Stage, language: Language): Promise<Living> {
  /** From the start of the write until a connected player hears from the new version. */
  async function save(name: string, version: number): Promise<number> {
    const startMs = performance.now();
    await stage.save(`${name}.${language}`, SOURCES[language](name, version), `${name} ${version}`);
    return performance.now() - startMs;
  }

  let [ticks, ticksMs] = [0, 0];
  const { game } = stage.server;
  const tick = game.tick.bind(game);
  game.tick = () => {
    const startMs = performance.now();
    tick();
    ticksMs += performance.now() - startMs;
    ticks++;
  };
  async function idle(): Promise<{ tickMs: number; processMs: number; bytes: number }> {
    // What starting has left behind would hide the plugins' memory.
    globalThis.gc?.();
    await sleep(3000);
    [ticks, ticksMs] = [0, 0];
    const beforeMs = cpuMs();
    await sleep(IDLE_SECONDS * 1000);
    return { tickMs: ticksMs / ticks, processMs: (cpuMs() - beforeMs) / ticks, bytes: process.memoryUsage.rss() };
  }

  const without = await idle();
  for (const name of NAMES) await save(name, 0);
  const withAll = await idle();
  const reloads: number[] = [];
  for (let version = 1; version <= RELOADS; version++) {
    await sleep(100 + 7 * version); // so that saves fall anywhere between two ticks, and two looks at the folder
    reloads.push(await save(NAMES[0], version));
  }
  const tickMs = withAll.tickMs - without.tickMs;
  return {
    saveToLiveMs: round(median(reloads)),
    slowestSaveMs: round(Math.max(...reloads)),
    idleTickMs: round(tickMs),
    idleTickPercent: round((100 * tickMs) / TICK_MS),
    idleProcessMs: round(withAll.processMs - without.processMs),
    residentMbEach: megabytes((withAll.bytes - without.bytes) / IDLE_PLUGINS),
  };
}

export function measureLiving(language: Language, world: 'flat' | 'island' = 'flat'): Promise<Living> {
  const rights = language === 'ts' ? [] : NAMES.map((name) => [name, { sandbox: { grants: ['chat'] } }] as const);
  return onStage(world, Object.fromEntries(rights), (stage) => measure(stage, language));
}
