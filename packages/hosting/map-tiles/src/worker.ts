import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { openWorld } from '@portalspace/dats/node';
import type { Job, ServedDats } from './messages.ts';
import { describeWorld } from './overview.ts';
import { Painter } from './painter.ts';

const port = parentPort!;
const { path, revision } = workerData as ServedDats;
const world = await openWorld(path);
if (world.dats.revision !== revision)
  throw new Error(`The map cannot be drawn, since the dats in ${path} have changed. Restart the server to use them.`);
const painter = new Painter(world.dats, world.region);

function run({ type, given }: Job): Promise<unknown> {
  if (type === 'overview') return describeWorld(world, given);
  for (const [landblock, terrain] of given.edits) painter.edit(landblock, terrain);
  return painter.paint(given.tile);
}

for await (const [job] of on(port, 'message') as AsyncIterable<[Job]>) port.postMessage(await run(job));
