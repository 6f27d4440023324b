import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { openEntry } from '@portalspace/catalog/node';
import type { Job, MappedWorld } from './messages.ts';
import { describeWorld } from './overview.ts';
import { Painter } from './painter.ts';

const CACHE_BYTES_MAX = 6 * 1024 * 1024;

const port = parentPort!;
const { entry, fileRevision } = workerData as MappedWorld;
const world = await openEntry(entry, { cacheBytesMax: CACHE_BYTES_MAX });
if (world.fileRevision !== fileRevision)
  throw new Error("The map cannot be drawn, since the world's files have changed. Restart the server to use them.");
const painter = new Painter(world.source, world.createMapLooks());

function run({ type, given }: Job): Promise<unknown> {
  if (type === 'overview') return describeWorld(world.source, given);
  for (const [chunk, edits] of given.edits) painter.edit(chunk, edits);
  return painter.paint(given.tile);
}

for await (const [job] of on(port, 'message') as AsyncIterable<[Job]>) port.postMessage(await run(job));
