import { createFlatSource } from '@portalspace/flat';
import { nodeScripting } from '@portalspace/loader';
import { completeIntent, packIntent, serverFrames, TICKS_PER_SECOND } from '@portalspace/protocol';
import { rulePlugins } from '@portalspace/rules';
import { type Connection, Runtime } from '@portalspace/runtime';
import { definePlugin, type PluginContext, type Point } from '@portalspace/sdk';
import { Command } from 'commander';
import { mean, round } from '../statistics.ts';
import { cpuMs, quietLog } from '../ticking.ts';
import { openBareScene } from './bare.ts';
import { carAt, CARS, crateAt, CRATES, DRIVING, SLEEPERS, TICKS, tossOf, WARM_TICKS } from './scene.ts';

const TARGETS = { timesBare: 1.5, shareOfTick: 1 / 3, sleepingMs: 0.5 };

interface World {
  runtime: Runtime;
  ctx: PluginContext;
  /** What has been sent to those who joined with `isCounted`. */
  sent: { bytes: number };
  /** CPU from the first of a tick's commands to the end of the simulation's systems. */
  simulated: { ms: number };
  join(name: string, at: Point, isCounted?: boolean): Promise<Connection>;
  /** Ticks with time for loads between. */
  settle(ticks: number, beforeTick?: () => void): Promise<void>;
}

async function openWorld(): Promise<World> {
  const [sent, simulated] = [{ bytes: 0 }, { ms: 0 }];
  const runtime = new Runtime({
    scripting: nodeScripting(),
    seed: 1,
    log: quietLog,
    source: createFlatSource(),
    spawn: { x: 0, y: 0 },
    journal: { command: () => undefined, stepped: () => void (simulated.ms += cpuMs()) },
  });
  await runtime.start();
  let ctx!: PluginContext;
  const dependencies = rulePlugins.map(({ name }) => name);
  const probe = definePlugin({ name: 'bench', apiVersion: 1, dependencies, setup: (given) => (ctx = given) });
  const [failure] = await runtime.plugins.enable(...rulePlugins, probe);
  if (failure !== undefined) throw new Error(failure);
  return {
    runtime,
    ctx,
    sent,
    simulated,
    async join(name, at, isCounted) {
      const identity = { key: name, name, model: 'bundled:villager', role: 'player' as const, can: () => false };
      const send: Parameters<Runtime['spectate']>[0]['send'] = (messages) => {
        if (isCounted) sent.bytes += serverFrames.encode(messages).length;
      };
      const joined = await runtime.join(identity, { send, close: () => undefined }, at);
      if (!joined.ok) throw new Error(`A player could not join: ${joined.code}`);
      return joined.value;
    },
    async settle(ticks, beforeTick) {
      for (let i = 0; i < ticks; i++) {
        await runtime.streaming.idle();
        beforeTick?.();
        runtime.tick();
      }
    },
  };
}

function time(work: () => void): number {
  const before = cpuMs();
  work();
  return cpuMs() - before;
}

/** The two take turns, tick by tick, so that whatever else the machine is doing slows both. */
async function measureAwake(): Promise<Record<string, number>> {
  const world = await openWorld();
  const { runtime, ctx, simulated } = world;
  const { sim, inbox } = runtime;
  const cars = Array.from({ length: CARS }, (_, i) => ctx.entities.spawn({ archetype: 'car', at: carAt(i) }));
  const crates = Array.from({ length: CRATES }, (_, i) => ctx.entities.spawn({ archetype: 'crate', at: crateAt(i) }));
  const drivers: Connection[] = [];
  for (let i = 0; i < CARS; i++) drivers.push(await world.join(`Driver ${i}`, { ...carAt(i), x: carAt(i).x + 3 }));
  await world.settle(30);
  for (const [i, player] of ctx.players.all().entries()) player.enter(cars[i]);
  await world.settle(2);
  const [car, crate] = [cars[0], crates[0]].map(({ id }) => sim.physics.bodies.get(id)!.spec);
  const bareScene = openBareScene(sim.vehicles.get(cars[0].id)!.rig.chassis, car, crate);
  const intent = packIntent(completeIntent({ forward: DRIVING.forward, strafe: DRIVING.strafe }, 0));
  function beforeTick(): void {
    for (const driver of drivers)
      driver.receive({ type: 'input', sequence: sim.tick + 1, ...intent, seenTick: sim.tick, delay: 0 });
    crates.forEach(({ id }, i) => {
      const velocity = tossOf(i, sim.tick);
      if (velocity) inbox.push({ type: 'push', id, velocity });
    });
  }
  await world.settle(WARM_TICKS, beforeTick);
  for (let i = 0; i < WARM_TICKS; i++) bareScene.tick();

  const [bare, whole, awake, bareAwake]: number[][] = [[], [], [], []];
  simulated.ms = 0;
  while (whole.length < TICKS) {
    await runtime.streaming.idle();
    beforeTick();
    const startMs = cpuMs();
    runtime.tick();
    whole.push(cpuMs() - startMs);
    simulated.ms -= startMs;
    bare.push(time(bareScene.tick));
    bareAwake.push(bareScene.countAwake());
    awake.push(sim.physics.moved.length);
  }
  const carSpeed = mean(cars.map(({ velocity: { x, y } }) => Math.hypot(x, y)));
  await runtime.close();
  const simulationMs = simulated.ms / TICKS;
  return {
    cars: CARS,
    crates: CRATES,
    awake: Math.round(mean(awake)),
    bareAwake: Math.round(mean(bareAwake)),
    carSpeed: round(carSpeed),
    bareCarSpeed: round(mean(bareScene.carSpeeds())),
    bareJoltMs: round(mean(bare)),
    simulationMs: round(simulationMs),
    timesBare: round(simulationMs / mean(bare)),
    wholeTickMs: round(mean(whole)),
    shareOfTick: round((mean(whole) * TICKS_PER_SECOND) / 1000),
  };
}

/** One player stands among the crates. */
async function tickAmong(crates: number): Promise<{ ms: number; bytes: number }> {
  const world = await openWorld();
  const { runtime, ctx, sent } = world;
  await world.join('Watcher', { x: 1.5, y: 1.5, z: 0 }, true);
  for (let i = 0; i < crates; i++)
    ctx.entities.spawn({ archetype: 'crate', at: { x: 3 * (i % 71) - 105, y: 3 * Math.floor(i / 71) - 105, z: 0 } });
  do await world.settle(WARM_TICKS);
  while (runtime.sim.physics.awake.size > 0);
  sent.bytes = 0;
  const ms = mean(Array.from({ length: TICKS }, () => time(() => runtime.tick())));
  const bytes = sent.bytes / TICKS;
  await runtime.close();
  return { ms, bytes };
}

async function measureAsleep(): Promise<Record<string, number>> {
  const [among, alone] = [await tickAmong(SLEEPERS), await tickAmong(0)];
  return { bodies: SLEEPERS, msPerTick: round(among.ms - alone.ms), bytesPerTick: round(among.bytes - alone.bytes) };
}

export function bodiesCommand(): Command {
  return new Command('bodies')
    .description(
      'CPU for driven cars and awake crates beside bare Jolt on the same scene, and the cost of sleeping bodies.',
    )
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const [awake, asleep] = [await measureAwake(), await measureAsleep()];
      const met = {
        timesBare: awake.timesBare <= TARGETS.timesBare,
        shareOfTick: awake.shareOfTick <= TARGETS.shareOfTick,
        sleepingMs: asleep.msPerTick < TARGETS.sleepingMs,
        sleepingBytes: asleep.bytesPerTick <= 0,
      };
      if (json) console.log(JSON.stringify({ awake, asleep, met }, undefined, 2));
      else for (const table of [awake, asleep, met]) console.table(table);
    });
}
