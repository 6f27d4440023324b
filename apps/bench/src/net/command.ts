import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import type { Job, Measurement, ServerKind } from './messages.ts';
import { prepareProcesses, runOnce } from './run.ts';
import { writeStage } from './stage.ts';
import { crowd, type Scene, town } from './workload.ts';

interface Plan {
  scene: Scene;
  /** For a second run of our server, with as many edges as it would start by itself. */
  edges?: number;
  /** Too large for a small machine to run in real time. */
  lockstep?: true;
}

const PLANS: Plan[] = [
  { scene: town(300) },
  { scene: town(1000), edges: 2 },
  { scene: crowd },
  { scene: town(2500), edges: 5, lockstep: true },
];
const FLOOR =
  'The floor is bare ws with no game: for each client and tick it reads one small message and writes one of 256 bytes. ' +
  'Its reads and writes are not paired. Our clients send inputs two to a frame, and our server pairs its frames when it is busy.';
const LOCKSTEP =
  'It is stepped in lockstep: each tick waits until every bot has answered. That gives the CPU of a tick, and does not ' +
  'show that this many players are held at 30 Hz. Colyseus is left out, since it takes seconds a tick.';
const WINDOW_TICKS = 240;
/** The search for the most players held at 30 Hz goes in these steps, and no higher. */
const CAPACITY = { step: 100, max: 1600, ticksPerSecondMin: 29.5 };

type Outcome = Awaited<ReturnType<typeof runOnce>>;
type Run = (
  kind: ServerKind,
  scene: Scene,
  options?: Partial<Pick<Job, 'edges' | 'lockstep'>> & { accuracy?: boolean },
) => Promise<Outcome>;

interface SceneResult {
  name: string;
  lockstep?: true;
  note?: string;
  portalspace: Outcome;
  colyseus?: Outcome;
  floor: Outcome;
  edged?: { edges: number; ownerCpuMsPerTick: number; totalCpuMsPerTick: number; ticksPerSecond: number };
}

const holds = ({ ticksPerSecond }: Measurement): boolean => ticksPerSecond >= CAPACITY.ticksPerSecondMin;

/** Bisects the town's size, starting from the towns that have been run already. */
async function findCapacity(run: Run, results: SceneResult[]): Promise<number> {
  let [held, failed] = [0, CAPACITY.max + CAPACITY.step];
  const note = (players: number, measurement: Measurement): void => {
    if (holds(measurement)) held = Math.max(held, players);
    else failed = Math.min(failed, players);
  };
  for (const { name, portalspace, lockstep } of results)
    if (name !== crowd.name && !lockstep)
      note(PLANS.find(({ scene }) => scene.name === name)!.scene.players, portalspace);
  while (failed - held > CAPACITY.step) {
    const players = CAPACITY.step * Math.floor((held + failed) / 2 / CAPACITY.step);
    note(players, await run('portalspace', town(players)));
  }
  return held;
}

async function runScene(run: Run, { scene, edges, lockstep }: Plan): Promise<SceneResult> {
  const portalspace = await run('portalspace', scene, { lockstep, accuracy: !lockstep });
  const owner = edges === undefined ? undefined : await run('portalspace', scene, { edges, lockstep });
  return {
    name: scene.name,
    ...(lockstep && { lockstep, note: LOCKSTEP }),
    portalspace,
    colyseus: lockstep ? undefined : await run('colyseus', scene),
    floor: await run('floor', scene),
    edged: owner && {
      edges: edges!,
      ownerCpuMsPerTick: owner.cpuMsPerTick,
      totalCpuMsPerTick: owner.cpuMsPerTick + owner.edgesCpuMsPerTick!,
      ticksPerSecond: owner.ticksPerSecond,
    },
  };
}

function printScene({ name, note, portalspace, colyseus, floor, edged }: SceneResult): void {
  const rounded = (values: object): object =>
    Object.fromEntries(Object.entries<number>({ ...values }).map(([key, value]) => [key, Number(value.toFixed(2))]));
  const times = (a: number, b: number): string => `${(a / b).toFixed(2)}×`;
  const ours = portalspace.cpuMsPerTick;
  console.log(`\n${name}${note ? `. ${note}` : ''}`);
  console.table({
    portalspace: rounded(portalspace),
    ...(colyseus && { colyseus: rounded(colyseus) }),
    floor: rounded(floor),
  });
  if (colyseus)
    console.log(
      `Colyseus takes ${times(colyseus.cpuMsPerTick, ours)} our CPU and ${times(colyseus.bytesPerClientPerSecond, portalspace.bytesPerClientPerSecond)} our bytes.`,
    );
  console.log(`We take ${times(ours, floor.cpuMsPerTick)} the floor's CPU.`);
  if (!edged) return;
  const { edges, ownerCpuMsPerTick: owner, totalCpuMsPerTick: total, ticksPerSecond } = edged;
  console.log(
    `With ${edges} edges, at ${ticksPerSecond.toFixed(1)} ticks a second, the owner takes ${owner.toFixed(2)} ms a tick, ${times(ours, owner)} under one process. ` +
      `All processes together take ${total.toFixed(2)} ms, ${times(total, ours)} one process.`,
  );
}

async function benchNet({ json, scene: only }: { json?: boolean; scene?: string }): Promise<void> {
  await prepareProcesses();
  const folder = await mkdtemp(join(tmpdir(), 'portalspace-bench-'));
  try {
    const origin = await writeStage(join(folder, 'stage'));
    const run: Run = async (kind, scene, { accuracy, edges = 0, lockstep = false } = {}) => {
      console.error(`${scene.name}: ${kind}${edges > 0 ? ` with ${edges} edges` : ''}`);
      const data = await mkdtemp(join(folder, 'data-'));
      const job: Job = { scene, origin, data, windowTicks: WINDOW_TICKS, edges, lockstep };
      await cp(join(folder, 'stage'), join(job.data, 'dats'), { recursive: true });
      return runOnce(kind, job, accuracy);
    };
    const scenes: SceneResult[] = [];
    if (!json) console.log(FLOOR);
    for (const plan of PLANS.filter(({ scene }) => only === undefined || scene.name === only)) {
      scenes.push(await runScene(run, plan));
      if (!json) printScene(scenes.at(-1)!);
    }
    const playersAt30Hz = only === undefined ? await findCapacity(run, scenes) : undefined;
    if (json) console.log(JSON.stringify({ scenes, playersAt30Hz, floorNote: FLOOR }, undefined, 2));
    else if (playersAt30Hz !== undefined)
      console.log(
        `\nThe largest town that one process held at 30 Hz has ${playersAt30Hz} players and ten times as many NPCs.`,
      );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export function netCommand(): Command {
  return new Command('net')
    .description('CPU and bytes for each tick: Portalspace, Colyseus and bare ws.')
    .option('--json', 'print JSON')
    .addOption(
      new Option('--scene <name>', 'run one scene, and skip the search for capacity').choices(
        PLANS.map(({ scene }) => scene.name),
      ),
    )
    .action(benchNet);
}
