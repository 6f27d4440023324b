// What it costs to open a planet, and to jump to places on it that neither side has seen.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Spot } from '@portalspace/space';
import { readActivity, readFrames, watchFrames } from '../render/probed-page.ts';
import { megabytes } from '../statistics.ts';
import type { Row } from '../worlds/row.ts';
import { findDestinations } from './places.ts';
import { onStage, openPlanet, POLL_MS, SETTLED_MS, type Stage, travel, untilSettled } from './stage.ts';

const TARGETS = { playableMb: 3, cpuSeconds: 2, drawCalls: 300, cornerFactor: 1.5 };
/** The page says that it is loading only once it has had nothing to show for a moment. */
const NOTICE_MS = 500;
/** About a full turn. */
const TURN_MS = 3000;

/** CPU seconds, until the place can be played, and until nothing more is being loaded. */
type Jump = Record<'serverPlayable' | 'pagePlayable' | 'serverWhole' | 'pageWhole' | 'drawCalls', number>;

/** Returns a function that gives the CPU time of the page's process, which has its workers too. */
async function createPageClock({ browser }: Stage): Promise<() => Promise<number>> {
  const devTools = await browser.newBrowserCDPSession();
  return async () => {
    const { processInfo } = await devTools.send('SystemInfo.getProcessInfo');
    return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === 'renderer' ? cpuTime : 0), 0);
  };
}

/** The most in any frame since the last `watchFrames`, and while the player turns on the spot. */
async function countDrawCalls({ page }: Stage): Promise<number> {
  const earlier = await readFrames(page);
  await page.keyboard.down('ArrowLeft');
  await Promise.all([watchFrames(page, 1), sleep(TURN_MS)]);
  await page.keyboard.up('ArrowLeft');
  return Math.max(...[...earlier, ...(await readFrames(page))].map(({ drawCalls }) => drawCalls));
}

async function jump(stage: Stage, readPageCpu: () => Promise<number>, { x, y }: Spot): Promise<Jump> {
  const { server, page } = stage;
  await untilSettled(page);
  const [serverBefore, pageBefore] = [await server.cpuSeconds(), await readPageCpu()];
  await travel(stage, [{ x, y }]);
  const serverPlayable = (await server.cpuSeconds()) - serverBefore;
  await Promise.all([watchFrames(page, 0), sleep(NOTICE_MS)]);
  const samples: { cpu: number; idleMs: number; isReady: boolean }[] = [];
  do {
    samples.push({ ...(await readActivity(page)), cpu: (await readPageCpu()) - pageBefore });
    await sleep(POLL_MS);
  } while (samples.at(-1)!.idleMs < SETTLED_MS || !samples.at(-1)!.isReady);
  const playable = samples.findLastIndex(({ isReady }) => !isReady) + 1;
  const whole = Math.max(playable, samples.findLastIndex(({ idleMs }) => idleMs === 0) + 1);
  return {
    serverPlayable,
    pagePlayable: samples[playable].cpu,
    serverWhole: (await server.cpuSeconds()) - serverBefore,
    pageWhole: samples[whole].cpu,
    drawCalls: await countDrawCalls(stage),
  };
}

function rowsOfJump(name: string, where: string, figures: Jump): Row[] {
  const { serverPlayable, pagePlayable, serverWhole, pageWhole, drawCalls } = figures;
  const seconds = (key: string, what: string, value: number, target?: number): Row => ({
    name: `${name}.${key}`,
    what: `${where}: ${what}`,
    value,
    unit: 's',
    target,
  });
  return [
    seconds('playable', 'CPU of both sides until playable', serverPlayable + pagePlayable, TARGETS.cpuSeconds),
    seconds('serverPlayable', "the server's share of that", serverPlayable),
    seconds('serverWhole', "the server's CPU until all has loaded", serverWhole),
    seconds('pageWhole', "the page's CPU until all has loaded", pageWhole),
    {
      name: `${name}.drawCalls`,
      what: `${where}: a frame`,
      value: drawCalls,
      unit: 'calls',
      target: TARGETS.drawCalls,
    },
  ];
}

/** Over the three kinds of place together. */
function compareCorner(middle: Jump[], corner: Jump[]): Row[] {
  const figures: [name: string, what: string, (jump: Jump) => number][] = [
    ['playable', 'CPU until playable', (one) => one.serverPlayable + one.pagePlayable],
    ['whole', 'CPU until all has loaded', (one) => one.serverWhole + one.pageWhole],
    ['drawCalls', 'draw calls', (one) => one.drawCalls],
  ];
  return figures.map(([name, what, read]) => {
    const [far, near] = [corner, middle].map((jumps) => jumps.reduce((sum, one) => sum + read(one), 0));
    const row = { name: `cornerFactor.${name}`, what: `The far corner against the middle: ${what}` };
    return { ...row, value: far / near, unit: 'times', target: TARGETS.cornerFactor };
  });
}

async function measureOpening(stage: Stage, readPageCpu: () => Promise<number>): Promise<Row[]> {
  const [playableMb, cpu] = [megabytes(stage.relay.bytes), await readPageCpu()];
  await untilSettled(stage.page);
  const where = 'A new page in the start town';
  return [
    {
      name: 'opening.download',
      what: `${where}: playable after`,
      value: playableMb,
      unit: 'MB',
      target: TARGETS.playableMb,
    },
    { name: 'opening.cpu', what: `${where}: its CPU until then`, value: cpu, unit: 's' },
    {
      name: 'opening.drawCalls',
      what: `${where}: a frame`,
      value: await countDrawCalls(stage),
      unit: 'calls',
      target: TARGETS.drawCalls,
    },
  ];
}

export async function measureJumps(folder: string): Promise<Row[]> {
  const destinations = await findDestinations(openPlanet());
  return onStage(folder, 'high', async (stage) => {
    const readPageCpu = await createPageClock(stage);
    const rows = await measureOpening(stage, readPageCpu);
    const jumps = { middle: [] as Jump[], corner: [] as Jump[] };
    for (const kind of ['wild', 'town', 'mountains'] as const) {
      for (const region of ['middle', 'corner'] as const) {
        const to = destinations[region][kind];
        const figures = await jump(stage, readPageCpu, to);
        console.error(JSON.stringify({ region, kind, x: Math.round(to.x), y: Math.round(to.y), ...figures }));
        jumps[region].push(figures);
        rows.push(...rowsOfJump(`${region}.${kind}`, `A jump to the ${region}, ${kind}`, figures));
      }
    }
    return [...rows, ...compareCorner(jumps.middle, jumps.corner)];
  });
}
