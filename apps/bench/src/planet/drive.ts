// Memory, ticks and traffic while a player goes 100 km along a planet's roads.
import { createScales, GROWTH_MAX, growthOf, MEMORIES, type Memory } from '../world/journey.ts';
import type { Row } from '../worlds/row.ts';
import { planDrive } from './places.ts';
import { onStage, openPlanet, type Stage, travel, untilSettled } from './stage.ts';

const DRIVE_METERS = 100_000;
/** About a chunk, so that the server makes the ground all along the road. */
const STRIDE_METERS = 200;
const STRIDES_PER_READING = 50;
const TICK_BUDGET_MS = 1000 / 30;
/** The heights of one chunk are 37 kB, and a kilometre of road passes some fifteen. */
const SOCKET_KB_PER_KM_MAX = 5;

const NAMES: Record<keyof Memory, string> = {
  serverResidentMb: "The server's resident memory",
  serverLiveMb: "The server's live memory",
  pageMb: "The page's memory",
  workerMb: "Its worker's memory",
  gpuMeshesMb: 'Its meshes',
};

function rowsOfMemory(readings: Memory[]): Row[] {
  return MEMORIES.flatMap((name): Row[] => [
    { name, what: `${NAMES[name]} at the end`, value: readings.at(-1)![name], unit: 'MB' },
    {
      name: `${name}.growth`,
      what: `${NAMES[name]}, the last 30 km against the 30 before`,
      value: growthOf(readings, name),
      unit: 'times',
      target: GROWTH_MAX,
    },
  ]);
}

async function countSlowTicks({ server }: Stage): Promise<number> {
  const scrape = await server.scrape();
  return scrape.portalspace_tick_seconds_count - scrape['portalspace_tick_seconds_bucket{le="0.033"}'];
}

export async function measureDrive(folder: string): Promise<Row[]> {
  const stops = await planDrive(openPlanet(), DRIVE_METERS, STRIDE_METERS);
  return onStage(folder, 'medium', async (stage) => {
    const { server, page } = stage;
    const weigh = await createScales(server, page);
    const readSocketBytes = async (): Promise<number> =>
      (await server.scrape())['portalspace_sent_bytes_total{channel="socket"}'];
    await untilSettled(page);
    const fetched: string[] = [];
    page.on('request', (request) => /^http.*(?<!\.js)$/.test(request.url()) && fetched.push(request.url()));
    const [bytesBefore, slowBefore] = [await readSocketBytes(), await countSlowTicks(stage)];

    const readings: Memory[] = [];
    let stallMs = 0;
    for (let at = 0; at < stops.length; at += STRIDES_PER_READING) {
      // Weighing stalls the server, so it is not watched meanwhile.
      await stage.guide('watch');
      await travel(stage, stops.slice(at, at + STRIDES_PER_READING));
      const leg = await stage.guide<{ stallMs: number }>('rest');
      stallMs = Math.max(stallMs, leg.stallMs);
      await untilSettled(page);
      readings.push(await weigh());
      console.error(
        JSON.stringify({ km: ((at + STRIDES_PER_READING) * STRIDE_METERS) / 1000, ...leg, ...readings.at(-1) }),
      );
    }
    if (fetched.length > 0) console.error(`The page fetched ${fetched.slice(0, 5).join(', ')}`);
    const socketKb = ((await readSocketBytes()) - bytesBefore) / DRIVE_METERS;
    const slowTicks = (await countSlowTicks(stage)) - slowBefore;
    return [
      ...rowsOfMemory(readings),
      { name: 'slowTicks', what: 'Ticks that took over their budget', value: slowTicks, unit: 'ticks', target: 0 },
      {
        name: 'stall',
        what: 'The longest that a tick could have had to wait',
        value: stallMs,
        unit: 'ms',
        target: TICK_BUDGET_MS,
      },
      {
        name: 'fetched',
        what: "Fetched on the way, besides the page's code",
        value: fetched.length,
        unit: 'requests',
        target: 0,
      },
      {
        name: 'socket',
        what: 'Sent on the socket for each kilometre',
        value: socketKb,
        unit: 'kB',
        target: SOCKET_KB_PER_KM_MAX,
      },
    ];
  });
}
