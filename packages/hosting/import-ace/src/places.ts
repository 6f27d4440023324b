import { landblockOfCell, type Records, terrainRecordId } from '@portalspace/dats';
import { isIndoors, type Place } from '@portalspace/space';
import type { Database } from './database.ts';
import { roleOf } from './roles.ts';
import { placeOf, type Spot } from './spot.ts';
import type { Weenie } from './weenies.ts';

/** A name that leads to more landblocks than this, such as "Surface" or "Exit", names no place. */
const LANDBLOCKS_PER_NAME_MAX = 3;

/** "Portal to Holtburg" and "Holtburg Portal" both lead to Holtburg. */
const destinationNameOf = ({ name = '' }: Weenie): string =>
  name.replace(/^(?:.*\bportal to |portal$)(?:the )?/i, '').replace(/ portal$/i, '');

async function exists(records: Records, { cell }: Spot): Promise<boolean> {
  const found = isIndoors(cell)
    ? records.find('EnvCell', cell)
    : records.find('LandBlock', terrainRecordId(landblockOfCell(cell)));
  return (await found).ok;
}

/**
 * The towns, and then where portals lead, as far as the dats have those places. Of portals that share a name, one that
 * is `placed` wins.
 */
export async function namePlaces(
  { towns, weenies }: Database,
  placed: ReadonlySet<number>,
  records: Records,
): Promise<[string, Place][]> {
  const portals = [...weenies.values()]
    .filter((weenie) => roleOf(weenie) === 'portal' && weenie.destination)
    .toSorted((a, b) => Number(placed.has(b.id)) - Number(placed.has(a.id)) || a.id - b.id)
    .map((weenie) => ({ name: destinationNameOf(weenie), spot: weenie.destination }));
  const reach = new Map<string, Set<number>>();
  for (const { name, spot } of portals)
    reach.set(name, (reach.get(name) ?? new Set<number>()).add(landblockOfCell(spot!.cell)));

  const places = new Map<string, [string, Place]>();
  for (const { name: given, spot } of [
    ...Array.from(towns.values(), ({ name, weenie }) => ({ name, spot: weenies.get(weenie)?.destination })),
    ...portals.filter(({ name }) => reach.get(name)!.size <= LANDBLOCKS_PER_NAME_MAX),
  ]) {
    const name = given.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    if (!name || !spot || places.has(name.toLowerCase()) || !(await exists(records, spot))) continue;
    const { cell, ...outdoors } = placeOf(spot);
    places.set(name.toLowerCase(), [name, isIndoors(cell) ? { ...outdoors, cell } : outdoors]);
  }
  return [...places.values()];
}
