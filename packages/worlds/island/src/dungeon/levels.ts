import {
  barrel,
  bookcase,
  chest,
  crates,
  desk,
  diningTable,
  jarShelves,
  sacks,
} from '@portalspace/kit/props/furniture';
import { brazier, crystals, wallTorch } from '@portalspace/kit/props/lamps';
import { altar, banner, bones, carpet, hoard, rubble, sarcophagus, throne, urns } from '../props/relics.ts';
import { DARK_STONE, MOSSY_STONE, SANDSTONE } from '@portalspace/kit/paint/finishes';
import type { Finish } from '@portalspace/kit/paint/materials';
import type { Furnishing } from '@portalspace/kit/rooms/furnish';
import { put } from '@portalspace/kit/rooms/room';

export interface Chamber extends Furnishing {
  /** Its name in `world.json`. */
  name?: string;
}

export interface Level {
  /**
   * Tiles, north row first. Each character fills one rectangle, which is one cell: a capital is a chamber, a small
   * letter a passage, and a digit the stair that comes down to the level of that number. Cells that touch are joined.
   */
  map: string[];
  walls: Finish;
  chambers: Record<string, Chamber>;
  passage: Furnishing;
}

const TORCHES = [wallTorch, wallTorch, wallTorch];
const CRYPT = { walls: [...TORCHES, sarcophagus, sarcophagus, sarcophagus, sarcophagus, urns, urns, bones] };
const GROTTO = { walls: [crystals, crystals, crystals, rubble, rubble, bones, crystals] };

export const LEVELS: Level[] = [
  {
    map: [
      '...............',
      '..CCC.....DDD..',
      '.eCCCffgiiDDDh.',
      '.eCCC..2..DDDh.',
      '.e.....2.....h.',
      'BBB....2....EEE',
      'BBB....1....EEE',
      'BBB....1....EEE',
      '.d.....1.....k.',
      '.cbbaaapmmmnnl.',
      '....o.......q..',
      '...AAA.....FFF.',
      '...AAArrsssFFF.',
      '...AAA.....FFF.',
    ],
    walls: SANDSTONE,
    passage: { walls: [wallTorch, bones] },
    chambers: {
      A: { name: 'dungeon', walls: [brazier, brazier, banner, banner, urns, rubble, wallTorch] },
      B: { ...CRYPT, name: 'crypt' },
      C: { walls: [...TORCHES, crates, barrel, barrel, sacks, crates, jarShelves, chest], middle: [diningTable] },
      D: { ...CRYPT, name: 'ossuary' },
      E: { walls: [...TORCHES, urns, urns, urns, bones, rubble, rubble, banner] },
      F: { name: 'shrine', walls: [altar, brazier, wallTorch, banner, banner, urns, chest] },
    },
  },
  {
    map: [
      ...Array<string>(3).fill('...............'),
      '.......2.......',
      '.......2.......',
      '.......2.......',
      '.BBB..AAA..CCC.',
      '.BBBaaAAAbbCCC.',
      '.BBB..AAA..CCC.',
      '..c.........d..',
      '..c.........d..',
      '..effDDDDDggh..',
      '.....DDDDD.....',
      '.....DDDDDi333.',
    ],
    walls: MOSSY_STONE,
    passage: { walls: [wallTorch, rubble] },
    chambers: {
      A: { walls: [brazier, crystals, rubble, bones, urns, wallTorch] },
      B: {
        name: 'library',
        walls: [...TORCHES, bookcase, bookcase, bookcase, bookcase, bookcase, desk, jarShelves, chest],
      },
      C: { ...GROTTO, name: 'grotto' },
      D: {
        name: 'gallery',
        walls: [brazier, brazier, ...TORCHES, banner, banner, sarcophagus, sarcophagus, bones, rubble, urns],
      },
    },
  },
  {
    map: [
      ...Array<string>(2).fill('...............'),
      '....CCC........',
      '....CCC........',
      '.....f.........',
      '...BBBBB.......',
      '...BBBBB..AAA..',
      '...BBBBBeeAAAdc',
      '...BBBBB..AAA.b',
      '...BBBBB......b',
      '..............b',
      '..............g',
      '..............g',
      '...........333a',
    ],
    walls: DARK_STONE,
    passage: { walls: [wallTorch, bones] },
    chambers: {
      A: { ...GROTTO, name: 'cavern' },
      B: {
        name: 'throne',
        fixed: [
          ...put(throne, [-8.6, 0, 90]),
          ...put(carpet, [-0.5, 0, 90]),
          ...put(brazier, [-7.5, 2.6], [-7.5, -2.6], [-2.5, -2.6], [3, 2.6], [3, -2.6]),
          ...put(banner, [-9.7, 1.8, 90], [-9.7, -1.8, 90]),
        ],
        walls: [crystals, crystals, crystals, crystals, banner, banner, banner, banner, bones, rubble],
      },
      C: { name: 'treasury', walls: [wallTorch, wallTorch, hoard, chest, hoard, chest, hoard, urns, crystals] },
    },
  },
];
