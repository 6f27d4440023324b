import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import type { Job, Measurement, ServerKind } from './messages.ts';
import { prepareProcesses, runOnce } from './run.ts';
import { writeStage } from './stage.ts';
import { crowd, type Scene, town } from './workload.ts';

const SCENES = [town(300), town(1000), crowd];
const KINDS: ServerKind[] = ['portalspace', 'colyseus', 'floor'];
const WINDOW_TICKS = 240;
/** The search for the most players held at 30 Hz goes in these steps, and no higher. */
const CAPACITY = { step: 100, max: 1600, ticksPerSecondMin: 29.5 };

type Run = (kind: ServerKind, scene: Scene, accuracy?: boolean) => ReturnType<typeof runOnce>;
type SceneResult = { name: string } & Record<ServerKind, Awaited<ReturnType<Run>>>;

const holds = ({ ticksPerSecond }: Measurement): boolean => ticksPerSecond >= CAPACITY.ticksPerSecondMin;

/** Bisects the town's size, starting from the towns that have been run already. */
async function findCapacity(run: Run, results: SceneResult[]): Promise<number> {
  let [held, failed] = [0, CAPACITY.max + CAPACITY.step];
  const note = (players: number, measurement: Measurement): void => {
    if (holds(measurement)) held = Math.max(held, players);
    else failed = Math.min(failed, players);
  };
  for (const { name, portalspace } of results)
    if (name !== crowd.name) note(SCENES.find((scene) => scene.name === name)!.players, portalspace);
  while (failed - held > CAPACITY.step) {
    const players = CAPACITY.step * Math.floor((held + failed) / 2 / CAPACITY.step);
    note(players, await run('portalspace', town(players)));
  }
  return held;
}

function printScene({ name, ...servers }: SceneResult): void {
  const { portalspace, colyseus, floor } = servers;
  const rounded = (values: object): object =>
    Object.fromEntries(Object.entries<number>({ ...values }).map(([key, value]) => [key, Number(value.toFixed(2))]));
  const times = (a: number, b: number): string => `${(a / b).toFixed(2)}×`;
  console.log(`\n${name}`);
  console.table(Object.fromEntries(KINDS.map((kind) => [kind, rounded(servers[kind])])));
  console.log(
    `Colyseus takes ${times(colyseus.cpuMsPerTick, portalspace.cpuMsPerTick)} our CPU and ${times(colyseus.bytesPerClientPerSecond, portalspace.bytesPerClientPerSecond)} our bytes. ` +
      `We take ${times(portalspace.cpuMsPerTick, floor.cpuMsPerTick)} the floor's CPU.`,
  );
}

async function benchNet({ json, scene: only }: { json?: boolean; scene?: string }): Promise<void> {
  await prepareProcesses();
  const folder = await mkdtemp(join(tmpdir(), 'portalspace-bench-'));
  try {
    const origin = await writeStage(join(folder, 'stage'));
    const run: Run = async (kind, scene, accuracy) => {
      console.error(`${scene.name}: ${kind}`);
      const job: Job = { scene, origin, data: await mkdtemp(join(folder, 'data-')), windowTicks: WINDOW_TICKS };
      await cp(join(folder, 'stage'), join(job.data, 'dats'), { recursive: true });
      return runOnce(kind, job, accuracy);
    };
    const scenes: SceneResult[] = [];
    for (const scene of SCENES.filter(({ name }) => only === undefined || name === only)) {
      scenes.push({
        name: scene.name,
        portalspace: await run('portalspace', scene, true),
        colyseus: await run('colyseus', scene),
        floor: await run('floor', scene),
      });
      if (!json) printScene(scenes.at(-1)!);
    }
    const playersAt30Hz = only === undefined ? await findCapacity(run, scenes) : undefined;
    if (json) console.log(JSON.stringify({ scenes, playersAt30Hz }, undefined, 2));
    else if (playersAt30Hz !== undefined)
      console.log(`\nThe largest town held at 30 Hz has ${playersAt30Hz} players and ten times as many NPCs.`);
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
        SCENES.map(({ name }) => name),
      ),
    )
    .action(benchNet);
}
