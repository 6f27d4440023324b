// The real server, with the workload's NPCs driven through its inbox. Its players move by the inputs of the bots.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Runtime } from '@portalspace/runtime';
import { resolveSettings, startServer } from '@portalspace/server';
import { type Command, playerSlots } from '@portalspace/sim';
import { bundledModelName, NO_ROTATION, type Position } from '@portalspace/space';
import { pino } from 'pino';
import { judgeAccuracy } from './accuracy.ts';
import { nextMessage } from './messages.ts';
import { Meter } from './meter.ts';
import { restBetweenTicks, stepInLockstep } from './pacing.ts';
import { createWalkers, degreesOf, isMoving, RUN_METERS_PER_SECOND, steerWalker, type Walker } from './workload.ts';

interface Npc {
  walker: Walker;
  slot: number;
  steer: Extract<Command, { type: 'steer' }>;
}

const meter = new Meter();
const { scene, origin, data, edges, lockstep } = meter.job;
const walkers = createWalkers(scene);
const starts: Position[] = [];
const startOfPlayer = (name: string): Position => starts[Number(name.split('-').at(-1))];

/** Where the walker starts or, if nobody can stand there, the first place towards the middle where somebody can. */
async function findStart({ streaming }: Runtime, { x, y }: Walker): Promise<Position> {
  const middle = (scene.low + scene.high) / 2;
  for (let share = 1; share > 0; share -= 0.05) {
    const position = await streaming.reach({
      x: origin.x + middle + (x - middle) * share,
      y: origin.y + middle + (y - middle) * share,
    });
    if (position) return position;
  }
  throw new Error('The scene has no ground.');
}

function placePlayers({ sim, inbox }: Runtime): void {
  const { id, appearance } = sim.components.Identity;
  for (const slot of playerSlots(sim))
    inbox.push({ type: 'teleport', id: id[slot], position: startOfPlayer(appearance[slot].name) });
}

function spawnNpcs(runtime: Runtime): Npc[] {
  const npcs: Npc[] = [];
  for (const [index, walker] of walkers.slice(scene.players).entries()) {
    const position = starts[scene.players + index];
    const id = runtime.inbox.nextId();
    const appearance = { name: '', model: bundledModelName('villager'), rotation: NO_ROTATION, scale: 1 };
    runtime.inbox.push({
      type: 'spawn',
      id,
      kind: 'spawned',
      appearance,
      position,
      heading: degreesOf(walker.heading),
    });
    runtime.inbox.flush();
    const move = { forward: 0, strafe: 0, heading: 0, run: true, jump: false };
    npcs.push({ walker, slot: runtime.sim.slots.get(id)!, steer: { type: 'steer', id, move } });
  }
  return npcs;
}

function steerNpcs({ sim, inbox }: Runtime, npcs: readonly Npc[]): void {
  const { x, y } = sim.components.Transform;
  for (const { walker, slot, steer } of npcs) {
    const moving = isMoving(walker, sim.tick);
    if (!moving && steer.move.forward === 0) continue;
    walker.x = x[slot] - origin.x;
    walker.y = y[slot] - origin.y;
    steerWalker(walker, scene, sim.tick);
    steer.move.forward = moving ? walker.metersPerSecond / RUN_METERS_PER_SECOND : 0;
    steer.move.heading = degreesOf(walker.heading);
    inbox.push(steer);
  }
}

async function countOnEdges(port: number): Promise<number> {
  const response = await fetch(`http://127.0.0.1:${port}/healthz`);
  return ((await response.json()) as { edges?: { connections: number } }).edges?.connections ?? 0;
}

const flags = { port: '0', data, dats: `${data}/dats`, public: true, plugins: `${data}/plugins` };
// The rule plugins run. The island's people and monsters would add to the workload's entities.
const settings = { ...resolveSettings(flags, {}), edges, pluginSettings: { island: false as const } };
const { game, port } = await startServer(settings, pino({ level: 'error' }, process.stderr));
const { runtime } = game.first;
for (const walker of walkers) starts.push(await findStart(runtime, walker));
// At one spawn point everyone would see everyone, and thousands would take minutes to join.
const join = game.join.bind(game);
game.join = (identity, link, options) => join(identity, link, { ...options, at: startOfPlayer(identity.name) });
const stopResting = restBetweenTicks();
await meter.announce({ port });
while (edges > 0 && (await countOnEdges(port)) < scene.players) await sleep(200);
stopResting();
if (lockstep) stepInLockstep(() => runtime.sim.tick);
placePlayers(runtime);
const npcs = spawnNpcs(runtime);
const afterTick: (() => void)[] = [];
const tick = game.tick.bind(game);
game.tick = () => {
  meter.tick();
  steerNpcs(runtime, npcs);
  tick();
  for (const callback of afterTick) callback();
};
meter.start();

// Keeping the true positions costs time and memory, so it begins only after the measurement.
await nextMessage(process);
const judge = judgeAccuracy(runtime.sim, walkers);
afterTick.push(judge.keepTick);
process.send!({});
process.send!(judge.verdict(await nextMessage(process)));
