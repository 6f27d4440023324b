import { createDatSource, type GroundEdit, replaceGround, terrainWord } from '@portalspace/dats';
import { openWorld } from '@portalspace/dats/node';
import type { ChunkKey } from '@portalspace/space';
import type { PluginContext } from 'portalspace';
import { onTestFinished } from 'vitest';
import { Network } from '../network/harness.ts';
import { plugin } from '../plugins/support.ts';
import { FIXTURE } from '../support/fixture.ts';

/** A runtime whose every landblock is level grass at height 0, until `edits` says otherwise. */
export async function startOnPlain(options = {}) {
  const { dats, records, region } = await openWorld(FIXTURE);
  const plain = replaceGround(records, async (_landblock, id) => ({
    ok: true,
    value: {
      id,
      hasObjects: 0,
      height: new Uint8Array(81),
      terrain: new Uint16Array(81).fill(terrainWord(1, 0, 31)),
    } as never,
  }));
  const edits = new Map<ChunkKey, GroundEdit[]>();
  const groundEditsOf = (id: ChunkKey) => edits.get(id) ?? [];
  const network = new Network(1, { source: createDatSource(plain, region), groundEditsOf, ...options });
  onTestFinished(() => network.runtime.close().finally(() => dats.close()));
  let ctx!: PluginContext;
  await network.runtime.start();
  await network.runtime.plugins.enable(plugin('probe', (given) => (ctx = given)));
  return { network, ctx, edits };
}
