// Weenies are ACE's templates. Of their hundreds of properties, only those named here are kept.
import type { Row, TableReader } from '@portalspace/ace';
import type { ModelChange } from '@portalspace/space';
import type { Emote } from './emotes.ts';
import { readSpot, type Spot } from './spot.ts';

export const WeenieType = {
  portal: 7,
  creature: 10,
  vendor: 12,
  cow: 15,
  door: 19,
  chest: 20,
  container: 21,
  pressurePlate: 24,
  switch: 26,
  hook: 56,
  storage: 57,
  housePortal: 59,
} as const;

const NUMBERS = {
  int: {
    3: 'template',
    4: 'layer',
    9: 'slots',
    16: 'usable',
    25: 'level',
    67: 'tolerance',
    68: 'targeting',
    81: 'generatedMax',
    82: 'generatedAtFirst',
    93: 'physics',
    100: 'generatorType',
    111: 'admits',
    119: 'active',
    142: 'schedule',
    143: 'startTime',
    144: 'endTime',
    188: 'heritage',
  },
  bool: {
    3: 'locked',
    12: 'noticesTouch',
    13: 'passable',
    18: 'serverOnly',
    19: 'attackable',
    24: 'unselectable',
    34: 'startsOpen',
    35: 'startsLocked',
    52: 'immobile',
    59: 'generatorDisabled',
    71: 'notDrawn',
    83: 'looksLikeObject',
  },
  float: {
    11: 'resetSeconds',
    12: 'shade',
    39: 'scale',
    41: 'regenerationSeconds',
    43: 'generatorRadius',
    76: 'translucency',
    121: 'firstDelaySeconds',
  },
  i_i_d: { 16: 'activates' },
  d_i_d: {
    1: 'setup',
    2: 'motionTable',
    3: 'soundTable',
    6: 'palette',
    7: 'clothing',
    9: 'eyes',
    10: 'nose',
    11: 'mouth',
    12: 'oldEyes',
    13: 'oldNose',
    14: 'oldMouth',
    15: 'hairPalette',
    16: 'eyePalette',
    17: 'skinPalette',
    18: 'head',
    42: 'house',
  },
} as const;
const TEXTS = { 1: 'name', 4: 'heritageName', 5: 'title', 15: 'summary', 16: 'description', 34: 'event' } as const;

type Values<Table> = Table extends unknown ? Table[keyof Table] : never;
type NumberName = Values<Values<typeof NUMBERS>>;

/** One of the things that a generator makes. */
export interface Profile {
  /** -1 for always. Otherwise the upper end of its share of the range from 0 to 1. */
  probability: number;
  weenie: number;
  /** How many it makes when it is chosen. */
  count: number;
  /** How many of its making there may be. -1 is no limit. */
  countMax: number;
  delaySeconds: number | undefined;
  where: number;
  /** Relative to the generator, unless it has a cell. */
  spot: Spot;
  /** In place of the weenie's own. */
  colors: Pick<Weenie, 'template' | 'shade'> | undefined;
}

export interface Worn {
  weenie: number;
  template: number;
  shade: number | undefined;
  /** Of a run of items whose chances add up to 1, one is worn. 0 is for an item that is always worn. */
  chance: number;
}

export interface Weenie extends Partial<Record<NumberName, number>>, Partial<Record<Values<typeof TEXTS>, string>> {
  id: number;
  type: number;
  className: string;
  destination?: Spot;
  /** From where the portal stands. */
  relativeDestination?: Spot;
  profiles?: Profile[];
  worn?: Worn[];
  /** Its own lists of parts, textures and colours. */
  changes?: ModelChange[];
  emotes?: Emote[];
  /** Of a book or a sign, by their numbers. */
  pages?: [number, string][];
}

const PLACES: Partial<Record<number, 'destination' | 'relativeDestination'>> = {
  2: 'destination',
  26: 'relativeDestination',
};
const WORN = 0x2;
/** With this bit, a worn item's `shade` column is the chance that it is worn. */
const BY_CHANCE = 0x8;
const PALETTE_GROUP = 8;
const PALETTE_ENTRIES = 2048;

function readWorn(row: Row, weenie: Weenie): void {
  const where = row.number('destination_type');
  if (!(where & WORN)) return;
  const shade = row.optional('shade') ?? 0;
  (weenie.worn ??= []).push({
    weenie: row.id('weenie_class_id'),
    template: row.optional('palette') ?? 0,
    ...(where & BY_CHANCE ? { shade: undefined, chance: shade } : { shade, chance: 0 }),
  });
}

/** A column that is left out has the default of ACE's schema. */
function readProfile(row: Row): Profile {
  const [template = 0, shade = 0] = [row.optional('palette_id'), row.optional('shade')];
  return {
    probability: row.optional('probability') ?? 1,
    weenie: row.id('weenie_class_id'),
    count: row.optional('init_create') ?? 1,
    countMax: row.optional('max_create') ?? 1,
    delaySeconds: row.optional('delay'),
    where: row.optional('where_create') ?? 4,
    spot: readSpot(row, true),
    colors: template > 0 || shade > 0 ? { ...(template > 0 && { template }), ...(shade > 0 && { shade }) } : undefined,
  };
}

/** The readers of a weenie's tables. A row whose weenie has not been inserted is passed over. */
export function weenieTables(weenies: Map<number, Weenie>): [string, TableReader][] {
  const part = (name: string, read: (row: Row, weenie: Weenie) => unknown): [string, TableReader] => [
    `weenie_properties_${name}`,
    {
      insert(row) {
        const weenie = weenies.get(row.id('object_id'));
        if (weenie) read(row, weenie);
      },
    },
  ];
  const changes = (name: string, read: (row: Row) => ModelChange): [string, TableReader] =>
    part(name, (row, weenie) => (weenie.changes ??= []).push(read(row)));
  const head: TableReader = {
    insert(row) {
      const id = row.id('class_id');
      weenies.set(id, { id, type: row.number('type'), className: row.text('class_name') });
    },
    delete(condition) {
      if (!condition) weenies.clear();
      else if (condition.column !== 'class_id') return false;
      for (const id of condition?.values ?? []) weenies.delete(Number(id));
      return true;
    },
  };
  return [
    ['weenie', head],
    ...Object.entries(NUMBERS).map(([table, names]: [string, Partial<Record<number, NumberName>>]) =>
      part(table, (row, weenie) => {
        const name = names[row.number('type')];
        if (name) weenie[name] = table.endsWith('_i_d') ? row.id('value') : row.number('value');
      }),
    ),
    part('string', (row, weenie) => {
      const name = TEXTS[row.number('type') as keyof typeof TEXTS];
      if (name) weenie[name] = row.text('value').trim();
    }),
    part('position', (row, weenie) => {
      const name = PLACES[row.number('position_type')];
      if (name) weenie[name] = readSpot(row);
    }),
    part('book_page_data', (row, weenie) =>
      (weenie.pages ??= []).push([row.optional('page_id') ?? 0, row.text('page_text')]),
    ),
    part('generator', (row, weenie) => (weenie.profiles ??= []).push(readProfile(row))),
    part('create_list', readWorn),
    changes('anim_part', (row) => ['part', row.id('index'), row.id('animation_id')]),
    changes('texture_map', (row) => ['texture', row.id('index'), row.id('old_id'), row.id('new_id')]),
    changes('palette', (row) => [
      'colors',
      row.id('sub_palette_id'),
      PALETTE_GROUP * row.id('offset'),
      PALETTE_GROUP * row.id('length') || PALETTE_ENTRIES,
    ]),
  ];
}
