// How soon the built command serves a planet, beside a flat world.
import { openSession } from '@portalspace/client';
import { median } from '../statistics.ts';
import type { Row } from '../worlds/row.ts';
import { PLANET_ENTRY, serveWorld } from './stage.ts';

const STARTS = 5;
const FACTOR_MAX = 1.5;

type Start = Record<'ready' | 'cpu' | 'joined', number>;

async function startOnce(folder: string, entry: string): Promise<Start> {
  const startMs = performance.now();
  const server = await serveWorld(folder, entry);
  try {
    const ready = (performance.now() - startMs) / 1000;
    const player = await openSession(server.url, { name: 'Ada' });
    const joined = (performance.now() - startMs) / 1000;
    return { ready, joined, cpu: await server.cpuSeconds().finally(() => player.close()) };
  } finally {
    await server.stop();
  }
}

/** The two take turns, so that a change in the machine's load falls on both. */
export async function measureStart(folder: string): Promise<Row[]> {
  const [flat, planet]: Start[][] = [[], []];
  for (let turn = 0; turn < STARTS; turn++) {
    flat.push(await startOnce(folder, '{ type: flat }'));
    planet.push(await startOnce(folder, PLANET_ENTRY));
  }
  function compare(name: keyof Start, what: string, target?: number): Row[] {
    const [base, value] = [flat, planet].map((starts) => median(starts.map((start) => start[name])));
    return [
      { name: `flat.${name}`, what: `${what}, flat`, value: base, unit: 's' },
      { name: `planet.${name}`, what: `${what}, planet`, value, unit: 's' },
      { name: `factor.${name}`, what: `${what}, planet against flat`, value: value / base, unit: 'times', target },
    ];
  }
  return [
    ...compare('ready', 'Until the server is ready', FACTOR_MAX),
    ...compare('joined', 'Until its first player is in', FACTOR_MAX),
    ...compare('cpu', 'CPU time by then'),
  ];
}
