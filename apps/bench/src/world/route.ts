import { cosDegrees, type Place, sinDegrees } from '@portalspace/space';
import { createDatTerrain } from '@portalspace/dats';
import type { OpenWorld } from '@portalspace/dats/node';

export const STRIDE_METERS = 100;
export const STRIDES = 100;
const HEADINGS = Array.from({ length: 24 }, (_, i) => 15 * i);

/** Stops along 10 km of a straight line from a place, in the direction that has the most dry land. */
export async function planRoute({ records, region }: OpenWorld, start: Place): Promise<Place[]> {
  const terrain = createDatTerrain(records, region);
  let best = { stops: [] as Place[], dry: -1 };
  for (const heading of HEADINGS) {
    const stops = Array.from({ length: STRIDES }, (_, i) => ({
      x: start.x + (i + 1) * STRIDE_METERS * sinDegrees(heading),
      y: start.y + (i + 1) * STRIDE_METERS * cosDegrees(heading),
    }));
    let dry = 0;
    for (const { x, y } of stops) {
      await terrain.load(x, y);
      const ground = terrain.groundAt(x, y);
      if (ground.ok && ground.waterDepth === 0) dry++;
    }
    if (dry > best.dry) best = { stops, dry };
  }
  return best.stops;
}

/** A plugin whose `/onward` puts Ada at the next stop, and answers with how that went. */
export const guidePlugin = (stops: Place[]): string => `
import { definePlugin } from 'portalspace';

const stops = ${JSON.stringify(stops)};

export default definePlugin({
  name: 'guide',
  apiVersion: 1,
  setup(ctx) {
    let traveller;
    ctx.events.on('playerJoined', (player) => {
      if (player.name === 'Ada') traveller = player;
    });
    ctx.commands.add('onward', {
      help: 'Moves Ada on',
      run: async ({ player }) => player.tell('journey: ' + (await traveller.teleport(stops.shift()))),
    });
  },
});
`;
