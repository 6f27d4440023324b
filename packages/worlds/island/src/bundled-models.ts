import type { RecordSource } from '@portalspace/dats';
import { spider } from './cast/spider.ts';
import { jumpPad, ladder, platform } from './cast/course.ts';
import { chest, door, gate, lever, signpost } from './cast/fixtures.ts';
import { arrow, bow, crown, herb, potion, pouch, shield, sword } from './cast/items.ts';
import { beacon, bonfire, buoys, islet, tricorn, wreck } from './cast/lakeside.ts';
import { BEARING, EMPTY_HANDED } from './cast/manners.ts';
import { ball, crate } from './cast/playthings.ts';
import { portal } from './cast/portal.ts';
import { addPuppet, motionTableOf, type Puppet } from './cast/puppet.ts';
import { slime } from './cast/slime.ts';
import { TOWNSFOLK } from './cast/townsfolk.ts';
import { TRADES } from './cast/trades.ts';
import { barrowKing, skeleton } from './cast/undead.ts';
import { boat, car, forklift } from './cast/vehicles.ts';
import { VILLAGERS } from './cast/villagers.ts';
import { createLibrary, firstIdOf, type Library, shelfOf } from './library.ts';
import { surfaceOf } from './paint/surfaces.ts';
import { flat, glowing } from '@portalspace/kit/paint/swatches';

/** Models that work on anyone's dats. Their ids are their own, and mean nothing in a world's records. */
export interface BundledModels {
  /** Makes each model when one of its records is first read. */
  source: RecordSource;
  /** Makes them all. */
  listIds(): number[];
  /** Different whenever any record is. */
  revision: string;
  /** Setup ids by name. A Setup that moves names its motion table. */
  models: Map<string, number>;
  /** The names that suit a player. */
  avatars: string[];
}

/** A digest of all the records, which a start-up would have to make them to find. A test keeps it true. */
const REVISION = '78473356f75af3a1';

const PUPPETS: [name: string, make: () => Puppet][] = Object.entries({
  ...VILLAGERS,
  ...TOWNSFOLK,
  slime,
  spider,
  skeleton,
  'barrow-king': barrowKing,
  door,
  gate,
  lever,
  chest,
  portal,
  signpost,
  pouch,
  sword,
  bow,
  shield,
  potion,
  herb,
  crown,
  arrow,
  'jump-pad': jumpPad,
  platform,
  ladder,
  car,
  boat,
  forklift,
  crate,
  ball,
  islet,
  wreck,
  beacon,
  bonfire,
  buoys,
  tricorn,
  ...TRADES,
});

/** Shelf 0 has what models share. Each of the others has one model, so no id depends on the order of reading. */
function stockCommonShelf(): Library {
  const library = createLibrary();
  for (const { material } of [flat.white, glowing.white]) surfaceOf(library, material);
  for (const repertoire of [EMPTY_HANDED, BEARING]) motionTableOf(library, repertoire);
  return library;
}

export function createBundledModels(): BundledModels {
  let common: Library | undefined;
  // Only the records are kept: a library also holds on to all that they were made from.
  const shelves: Library['records'][] = [];
  function stock(shelf: number): Library {
    common ??= stockCommonShelf();
    if (shelf === 0) return common;
    const library = common.branch(shelf);
    addPuppet(library, PUPPETS[shelf - 1][1]());
    return library;
  }
  const recordsOn = (shelf: number): Library['records'] => (shelves[shelf] ??= stock(shelf).records);
  const has = (dat: string, id: number): boolean => dat === 'portal' && shelfOf(id) <= PUPPETS.length;
  return {
    source: { read: (dat, id) => Promise.resolve(has(dat, id) ? recordsOn(shelfOf(id)).get(id) : undefined) },
    listIds: () =>
      Array.from({ length: PUPPETS.length + 1 }, (_, shelf) =>
        [...recordsOn(shelf).keys()].filter((id) => shelfOf(id) === shelf),
      ).flat(),
    revision: REVISION,
    models: new Map(PUPPETS.map(([name], i) => [name, firstIdOf('Setup', i + 1)])),
    avatars: Object.keys(VILLAGERS),
  };
}
