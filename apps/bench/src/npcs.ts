import { nodeScripting } from '@portalspace/loader';
import { startPathfinder } from '@portalspace/nav/node';
import { completeIntent, packIntent, TICKS_PER_SECOND } from '@portalspace/protocol';
import { type Behaviour, type Creature, Creatures, Damaging, rulePlugins } from '@portalspace/rules';
import { Runtime } from '@portalspace/runtime';
import { definePlugin, type Place, type Plugin } from '@portalspace/sdk';
import { createRandom } from '@portalspace/space';
import { Command } from 'commander';
import { generateBundledWorld } from './bundled-world.ts';
import { bundleProcesses, runOnce } from './net/run.ts';
import { town } from './net/workload.ts';
import { round } from './statistics.ts';
import { quietLog, timeTicks } from './ticking.ts';
import { COUNTS, spotInTown, TICKS } from './town.ts';

const PLAYERS = 8;
const TURN_TICKS = 60;
const WARM_TICKS = 300;
const FLOOR_TICKS = 240;

const STROLL: Behaviour = { do: 'wander', radius: 25, pauseSeconds: 0 };

/** It never stands still: it goes from one spot to the next by its pastime, until it sees a player. */
const prowlerOf = (pastime: Behaviour): Creature => ({
  name: 'Prowler',
  model: 'bundled:skeleton',
  health: 50,
  weapon: { damage: 5, range: 2, cooldownSeconds: 1.5 },
  behaviours: [{ do: 'returnHome', beyond: 30 }, { do: 'attack' }, { do: 'chase', sight: 6 }, pastime],
});

export const prowlers = (spots: Place[], onBlow: () => void, pastime: Behaviour = STROLL): Plugin =>
  definePlugin({
    name: 'prowlers',
    apiVersion: 1,
    dependencies: ['creatures'],
    setup(ctx) {
      ctx.services.get(Creatures).define(ctx, { prowler: prowlerOf(pastime) });
      for (const at of spots) ctx.entities.spawn({ archetype: 'prowler', at });
      // Players who fell would leave the creatures with less to do.
      ctx.events.on(Damaging, (blow) => {
        blow.cancelled = true;
        onBlow();
      });
    },
  });

export async function measureCreatures(
  world: Awaited<ReturnType<typeof generateBundledWorld>>,
  creatures: number,
  populate: (spots: Place[], onBlow: () => void) => Plugin,
): Promise<Record<string, number> & { cpuMsPerTick: number }> {
  const tally = { paths: 0, blows: 0, walking: 0 };
  const journal = {
    command: ({ type }: { type: string }) => (tally.paths += Number(type === 'path')),
    stepped: () => undefined,
  };
  const runtime = new Runtime({
    scripting: nodeScripting(),
    seed: 1,
    log: quietLog,
    source: world.source,
    spawn: world.spawn,
    startPathfinder,
    journal,
  });
  const { sim } = runtime;
  await runtime.start();
  const random = createRandom(1);
  const spot = (): Place => spotInTown(sim.space, world.spawn, random);
  const [failure] = await runtime.plugins.enable(
    ...rulePlugins,
    populate(Array.from({ length: creatures }, spot), () => tally.blows++),
  );
  if (failure !== undefined) throw new Error(failure);

  const players: { heading: number; send(heading: number): void }[] = [];
  for (let i = 0; i < PLAYERS; i++) {
    const identity = {
      key: `p${i}`,
      name: `Player ${i}`,
      model: 'bundled:villager',
      role: 'player' as const,
      can: () => false,
    };
    const joined = await runtime.join(identity, { send: () => undefined, close: () => undefined }, spot());
    if (!joined.ok) throw new Error(`A player could not join: ${joined.code}`);
    const send = (heading: number): void =>
      joined.value.receive({
        type: 'input',
        sequence: sim.tick + 1,
        ...packIntent(completeIntent({ forward: 1 }, heading)),
        seenTick: sim.tick,
        delay: 0,
      });
    players.push({ heading: 0, send });
  }
  function beforeTick(): void {
    tally.walking += sim.walkers.walking.size;
    for (const player of players) {
      if (sim.tick % TURN_TICKS === 0) player.heading = 360 * random();
      player.send(player.heading);
    }
  }

  await timeTicks(runtime, WARM_TICKS, beforeTick);
  Object.assign(tally, { paths: 0, blows: 0, walking: 0 });
  const times = await timeTicks(runtime, TICKS, beforeTick);
  await runtime.close();
  const { paths, blows, walking } = tally;
  const shareOfTick = round((times.tickMsMean * TICKS_PER_SECOND) / 1000);
  const cpuMsPerTick = round(times.tickMsMean + times.pathsMsPerTick);
  return { creatures, cpuMsPerTick, ...times, shareOfTick, walking: Math.round(walking / TICKS), paths, blows };
}

/** What a bare `ws` server costs for the 1,000 clients of `town-1000`: the yardstick that `net` calls the floor. */
async function measureFloor(): Promise<number> {
  await bundleProcesses();
  const job = {
    scene: town(1000),
    origin: { x: 0, y: 0 },
    data: '',
    windowTicks: FLOOR_TICKS,
    edges: 0,
    lockstep: false,
  };
  return round((await runOnce('floor', job)).cpuMsPerTick);
}

async function benchNpcs({ json }: { json?: boolean }): Promise<void> {
  const world = await generateBundledWorld();
  const measured = [];
  for (const creatures of COUNTS) measured.push(await measureCreatures(world, creatures, prowlers));
  const floorCpuMsPerTick = await measureFloor();
  const runs = measured.map((run) => ({ ...run, timesFloor: round(run.cpuMsPerTick / floorCpuMsPerTick) }));
  if (json) return console.log(JSON.stringify({ runs, floorCpuMsPerTick }, undefined, 2));
  console.table(runs);
  console.log(`A bare ws server takes ${floorCpuMsPerTick} ms a tick for 1,000 clients. That is the floor.`);
}

export function npcsCommand(): Command {
  return new Command('npcs')
    .description('CPU for creatures that wander, chase and attack in the bundled town, beside that of bare sockets.')
    .option('--json', 'print JSON')
    .action(benchNpcs);
}
