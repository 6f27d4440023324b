import type { Place, PluginContext, SpawnedEntity } from 'portalspace';

/** Metres east and north of the middle of the square, and a heading. */
export type TownSpot = [east: number, north: number, heading?: number];
/** An hour of the day, and a stand or the name of a place. */
type Schedule = [hour: number, at: TownSpot | string][];

/** By the name of each one's model and story. */
const FOLK = {
  mayor: {
    name: 'Mayor Aldous',
    day: [
      [6, [3.6, 4, 210]],
      [22, 'hall'],
    ],
  },
  guard: { name: 'Captain Wren', day: [[0, [0.7, 10.3, 180]]] },
  smith: {
    name: 'Bram the smith',
    day: [
      [19, 'inn'],
      [22, 'smithy'],
    ],
  },
  apothecary: {
    name: 'Ysolde the apothecary',
    day: [
      [5, [-7.5, 8.5, 130]],
      [8, 'apothecary'],
    ],
  },
  priest: {
    name: 'Brother Tam',
    day: [
      [7, [-14, 1.5, 100]],
      [18, 'chapel'],
    ],
  },
  innkeeper: { name: 'Marta the innkeeper', radius: 1.5, day: [[0, 'inn']] },
  baker: {
    name: 'Pip the baker',
    radius: 1.5,
    day: [
      [8, [14, 13.5, 220]],
      [17, 'bakery'],
    ],
  },
  merchant: {
    name: 'Saffron the merchant',
    day: [
      [7, [9.3, -3.6, 280]],
      [20, 'shop'],
    ],
  },
  farmer: {
    name: 'Old Hob',
    radius: 2,
    day: [
      [6, [-29, 37, 250]],
      [19, 'inn'],
      [23, 'cottage'],
    ],
  },
  fisher: {
    name: 'Nessa the fisher',
    radius: 1.5,
    day: [
      [8, [-7, 0.8, 90]],
      [18, 'inn'],
      [23, 'longhouse'],
    ],
  },
  weaver: {
    name: 'Linnet the weaver',
    radius: 1.5,
    day: [
      [9, [-8.5, -7.5, 40]],
      [16, 'weavers'],
    ],
  },
  child: {
    name: 'Wick',
    radius: 4,
    day: [
      [8, [-5, -6, 0]],
      [19, 'townhouse'],
    ],
  },
} satisfies Record<string, { name: string; radius?: number; day: Schedule }>;

export type Resident = keyof typeof FOLK;

/** Which of the townsfolk an entity is, if any. */
export const residentOf = ({ archetype, key = '', props }: SpawnedEntity): Resident | undefined =>
  archetype === 'npc' && props.story === key && Object.hasOwn(FOLK, key) ? (key as Resident) : undefined;

const PORTAL: TownSpot = [-1.8, 10.5, 180];
const MEADOW: TownSpot = [-43, 30];
/** Houses stand between the square and the meadow, and this street leads round them. */
const [STREET_START, STREET_END]: TownSpot[] = [
  [-12, 11],
  [-13, 36],
];
const TOWN_METERS = 75;

export interface Town {
  at(stand: TownSpot): Place;
  /** Where to head first, if the way from a place is not straight. */
  corner(from: Place, towards: 'meadow' | 'square'): Place | undefined;
  portal: Place;
  /** Where the portals from the dungeon lead. */
  landing: Place;
  meadow: Place;
}

/** The town's plan is the same on every island, and `town` is two metres south of its middle. */
export function layOutTown(town: Place): Town {
  const at = ([east, north, heading]: TownSpot): Place => ({ x: town.x + east, y: town.y + 2 + north, heading });
  function corner({ x, y }: Place, towards: 'meadow' | 'square'): Place | undefined {
    const [east, north] = [x - town.x, y - town.y - 2];
    if (Math.hypot(east, north) > TOWN_METERS) return undefined;
    const isNorthWest = east < -7 && north > 15;
    if (towards === 'square') return isNorthWest ? at(east < -17 ? STREET_END : STREET_START) : undefined;
    if (!isNorthWest) return at([STREET_START[0], 18]);
    return east < -26 || north > 33 ? undefined : at(STREET_END);
  }
  return { at, corner, portal: at(PORTAL), landing: at([PORTAL[0], PORTAL[1] - 4.5, 125]), meadow: at(MEADOW) };
}

/** The front doors of every house on the island, by name. The tomb stands open. */
export const doorsOf = ({ world }: PluginContext): [string, Place][] =>
  [...world.places].filter(([name]) => name.endsWith('-door') && name !== 'tomb-door');

export function populateTown(ctx: PluginContext, town: Town): void {
  const { placements, world } = ctx;
  for (const [key, position] of doorsOf(ctx)) placements.add({ key, archetype: 'door', position });

  for (const [key, { name, day, ...rest }] of Object.entries(FOLK)) {
    const routine = (day as Schedule).flatMap(([hour, stand]) => {
      const at = typeof stand === 'string' ? world.places.get(stand) : town.at(stand);
      return at ? { hour, at } : [];
    });
    if (routine.length === 0) continue;
    const props = { story: key, routine, ...rest };
    placements.add({
      key,
      archetype: 'npc',
      position: routine[0].at,
      props,
      traits: { name, model: `bundled:${key}` },
    });
  }

  const slimes = { archetype: 'slime', count: 5, radius: 6, respawnSeconds: 20 };
  placements.add({ key: 'slimes', archetype: 'spawner', position: town.meadow, props: slimes });
  const barn = world.places.get('barn');
  if (!barn) return;
  const position = { ...barn, y: barn.y - 2.5, heading: 0 };
  placements.add({ key: 'barn-chest', archetype: 'chest', position, props: { items: '8 coin, bread' } });
}
