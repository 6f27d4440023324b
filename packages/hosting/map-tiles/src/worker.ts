import { workerData } from 'node:worker_threads';
import { openEntry } from '@portalspace/catalog/node';
import { callParent } from '@portalspace/common/node';
import type { MappedWorld, MapWorker } from './messages.ts';
import { describeWorld } from './overview.ts';
import { Painter } from './painter.ts';
import { createPlanPainter } from './plan-painter.ts';

const CACHE_BYTES_MAX = 6 * 1024 * 1024;

async function openPainter({ entry, fileRevision }: MappedWorld): Promise<MapWorker> {
  const world = await openEntry(entry, { cacheBytesMax: CACHE_BYTES_MAX });
  if (world.fileRevision !== fileRevision)
    throw new Error("The map cannot be drawn, since the world's files have changed. Restart the server to use them.");
  const painter = new Painter(world.source, world.createMapLooks());
  return {
    paint(tile, edits) {
      for (const [chunk, groundEdits] of edits) painter.edit(chunk, groundEdits);
      return painter.paint(tile);
    },
    describe: (places) => describeWorld(world.source, places),
  };
}

const mapped = workerData as MappedWorld;
callParent(mapped.plan ? createPlanPainter(mapped.plan) : await openPainter(mapped));
