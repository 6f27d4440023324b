import { check } from '@portalspace/plugin-host';
import type { World } from '@portalspace/sdk';
import { boundsAround, createPacer, metersBetween, outdoorCellAt } from '@portalspace/space';
import type { Engine } from '../engine.ts';
import { between } from '../schemas.ts';
import { lanesOf } from './lanes.ts';
import { readPlace } from './places.ts';

/** Several times the largest town. */
const streetsRadius = between(0, 2000);
/** It holds some 500 towns. */
const townsRadius = between(0, 50_000);

/** The members of `ctx.world` that ask about roads. What they give is copied, since the source keeps its own. */
export function createRoadQueries(engine: Engine): Pick<World, 'route' | 'streets' | 'towns'> {
  const { world } = engine;
  function tracked<Value>(work: Promise<Value>): Promise<Value> {
    engine.track(work.catch(() => undefined));
    return work;
  }

  async function route(from: unknown, to: unknown): ReturnType<World['route']> {
    const ends = [readPlace(engine, from), readPlace(engine, to)] as const;
    const points = await world.roads?.route(...ends, world.builtRoads?.());
    return points?.map(({ x, y, z }) => ({ x, y, z, cell: outdoorCellAt(x, y) }));
  }

  async function streets(near: unknown, radius = 600): ReturnType<World['streets']> {
    const bounds = boundsAround(readPlace(engine, near), check(streetsRadius, radius, 'radius'));
    const area = await world.roads?.streetsIn(bounds, world.builtRoads?.());
    const pace = createPacer(world.pause);
    async function copy<Item extends object>(items: Item[] = []): Promise<Item[]> {
      const copies: Item[] = [];
      for (const item of items) {
        copies.push(structuredClone(item));
        await pace(20);
      }
      return copies;
    }
    const roads = await copy(area?.roads);
    const [pavements, doors] = [await copy(area?.pavements), await copy(area?.doors)];
    return { roads, ...(await lanesOf(roads, pace)), pavements, doors };
  }

  async function towns(near: unknown, radius = 10_000): ReturnType<World['towns']> {
    const middle = readPlace(engine, near);
    const found = await world.roads?.townsIn(boundsAround(middle, check(townsRadius, radius, 'radius')));
    return structuredClone(found ?? [])
      .filter(({ position }) => metersBetween(position, middle) <= radius)
      .toSorted((a, b) => metersBetween(a.position, middle) - metersBetween(b.position, middle));
  }

  return {
    route: (from, to) => tracked(route(from, to)),
    streets: (near, radius) => tracked(streets(near, radius)),
    towns: (near, radius) => tracked(towns(near, radius)),
  };
}
