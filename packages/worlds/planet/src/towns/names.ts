// A town's name spells out its square's column and row, each modulo 64. So no two towns within 196 km share a name, and
// a name leads back to its square.
import { mixBits } from '@portalspace/space';
import { columnOfSquare, rowOfSquare, type Square, squareKey } from '../roads/squares.ts';

const words = (text: string): string[] => text.trim().split(/\s+/);

const HEADS = words(`
  Alder Amber Apple Ash Aspen Badger Barley Beacon Beech Bell Birch Black Bram Briar Bright Brock Broom Buck Burr Cald
  Candle Cedar Chalk Cherry Clay Clover Cold Copper Corn Crane Crow Dane Deer Dove Drake Dun Eagle Elder Elm Ember
  Ever Fair Falcon Fallow Fenny Fern Finch Flax Flint Fox Frost Glen Gold Goose Gorse Grey Hale Hare Hart Haw
  Hawk Hay Hazel Heather Heron High Holly Honey Horn Iron Ivy Kestrel King Lamb Lang Lark Laurel Lily Linden Long
  Maple Marl Meadow Merry Mill Mist Moss Nettle New North Oak Oat Old Otter Owl Pepper Pine Plum Queen Raven
  Red Reed Robin Rook Rose Rowan Rush Rye Sage Salt Sedge Silver Sparrow Spring Stag Star Summer Swan Tarn Thistle
  Thorn Thrush Wheat White Willow Winter Wren Yarrow`);
const TAILS = words(`
  bank borough bourne bridge brook bury by combe cote croft dale dene field ford gate grove
  ham haven hill holme hurst leigh mere minster moor ridge stead stow ton vale wick worth`);
const STREET_KINDS = words('Street Lane Road Row Way Walk');

const SIDE = 64;

/** Shuffles a column and a row among all such pairs, by a Feistel network. The rounds in reverse undo it. */
function shuffle(seed: number, pair: number[], rounds: number[]): number[] {
  const mixed = [...pair];
  for (const round of rounds) mixed[round % 2] ^= mixBits(mixBits(seed + round) + mixed[1 - (round % 2)]) % SIDE;
  return mixed;
}

const nameOfNumber = (number: number): string =>
  HEADS[number % HEADS.length] + TAILS[Math.floor(number / HEADS.length)];

export function nameOfTown(seed: number, square: Square): string {
  const [high, low] = shuffle(
    seed,
    [columnOfSquare(square) & (SIDE - 1), rowOfSquare(square) & (SIDE - 1)],
    [0, 1, 2, 3],
  );
  return nameOfNumber(high * SIDE + low);
}

/** The nearest square whose town would have that name. */
export function squareOfName(seed: number, name: string, near: Square): Square | undefined {
  const wanted = name.trim().toLowerCase();
  const tail = TAILS.findIndex((word) =>
    HEADS.some((head) => wanted.endsWith(word) && head.toLowerCase() + word === wanted),
  );
  if (tail < 0) return undefined;
  const number = tail * HEADS.length + HEADS.findIndex((head) => head.toLowerCase() + TAILS[tail] === wanted);
  const [column, row] = shuffle(seed, [Math.floor(number / SIDE), number % SIDE], [3, 2, 1, 0]);
  const nearest = (rest: number, to: number): number => rest + SIDE * Math.round((to - rest) / SIDE);
  return squareKey(nearest(column, columnOfSquare(near)), nearest(row, rowOfSquare(near)));
}

/** Different for each of a town's first 128 numbers. `salt` is the town's own. */
export const nameOfStreet = (salt: number, number: number): string =>
  `${HEADS[(salt + 37 * number) % HEADS.length]} ${STREET_KINDS[mixBits(salt + number) % STREET_KINDS.length]}`;
