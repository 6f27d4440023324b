// Where the bench goes.
import { type Planet, PLANET_METERS } from '@portalspace/planet';
import { boundsAround, metersBetween, type Point, type Spot } from '@portalspace/space';

/** The last few kilometres before the edge are sea, and the far corner's nearest land may be further in. */
const SEARCHES = { meters: 30_000, stepMeters: 1500, count: 200 };
const PEAK_METERS = 900;
const DRY_METERS = 10;

export type Destinations = Record<'wild' | 'town' | 'mountains', Spot>;

/** The first of each kind in the squares along the diagonal, south-west from this x and y. */
async function findFrom({ land, works }: Planet, start: number): Promise<Destinations> {
  const found: Partial<Destinations> = {};
  const { meters, stepMeters, count } = SEARCHES;
  for (let step = 0; step < count; step++) {
    const middle = start - (step + 0.5) * meters;
    const bounds = boundsAround({ x: middle, y: middle }, meters / 2);
    const towns = await works.map.townsIn(bounds);
    found.town ??= towns.find(({ size }) => size === 'city')?.position;
    for (let x = bounds.minX; x < bounds.maxX; x += stepMeters) {
      for (let y = bounds.minY; y < bounds.maxY; y += stepMeters) {
        const z = land.heightAt(x, y, stepMeters);
        if (z < DRY_METERS || towns.some(({ position }) => metersBetween(position, { x, y }) < stepMeters)) continue;
        found[z > PEAK_METERS ? 'mountains' : 'wild'] ??= { x, y };
      }
    }
    const { wild, town, mountains } = found;
    if (wild && town && mountains) return { wild, town, mountains };
  }
  throw new Error(`No wild land, city and mountains were found from ${start},${start}.`);
}

/** Those in the middle lie beyond what can be seen from the start. */
export const findDestinations = async (planet: Planet): Promise<Record<'middle' | 'corner', Destinations>> => ({
  middle: await findFrom(planet, PLANET_METERS / 2 - 2 * SEARCHES.meters),
  corner: await findFrom(planet, PLANET_METERS),
});

/** Points so many metres apart along roads, from the start towards the furthest town that they lead to. */
export async function planDrive({ works }: Planet, meters: number, strideMeters: number): Promise<Point[]> {
  const { spawn } = works.start(undefined);
  const away = ({ position }: { position: Point }): number => metersBetween(position, spawn);
  const towns = (await works.map.townsIn(boundsAround(spawn, meters))).filter((town) => away(town) < 0.9 * meters);
  for (const { position } of towns.toSorted((a, b) => away(b) - away(a))) {
    const route = (await works.map.route(spawn, position)) ?? [];
    const stops: Point[] = [];
    let driven = 0;
    for (let at = 1; at < route.length; at++) {
      driven += metersBetween(route[at - 1], route[at]);
      if (driven >= (stops.length + 1) * strideMeters) stops.push(route[at]);
      if (stops.length * strideMeters >= meters) return stops;
    }
  }
  throw new Error(`No road from the start is ${meters} m long.`);
}
