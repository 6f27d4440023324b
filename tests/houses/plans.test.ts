import { addBuildings, BUILDING_MODELS, townPlan } from '@portalspace/buildings';
import { paintMaterial } from '@portalspace/kit/paint/recipe';
import { faultInMaterial, faultInPlan, MATERIALS, sizeOfPlan } from '@portalspace/plans';
import { createRandom, emptyChunk, OUTDOORS } from '@portalspace/space';
import { expect, test } from 'vitest';
import { padded, tidied, withFloor, withMark, withStairs } from '../../apps/web/src/build/houses/drawing.ts';
import { HOUSE, HUT, MOSSY } from './support.ts';

const planOf = (...storeys: string[][]) => ({ storeys: storeys.map((rows) => ({ rows })) });
const chunkWith = (plan) => addBuildings(emptyChunk(0), [{ plan, x: 50, y: 50, z: 0, heading: 30 }]);

test('in a warren of doors, each room is taken to see the others, since lines of sight are too many to follow', () => {
  const rows = Array.from({ length: 23 }, (_, y) => (y % 2 ? 'D.' : '+D').repeat(11));
  for (const { visibleCells } of chunkWith(planOf(rows)).rooms) expect(visibleCells).toHaveLength(120);
});

test.for([
  [planOf(['', ' . x']), 'Storey 1, cell B1: "x" is no kind of cell'],
  [planOf(['', ' ...']), 'Storey 1, cell A1: "." on its east side is no kind of edge'],
  [planOf(['+-D-+', '|. .|', '+---+']), 'Storey 1, cell A1: "D" is on a corner'],
  [planOf(['   D', ' .  ']), 'Storey 1, cell B1: the door on its north side has no floor beside it'],
  [planOf(['', ' . > . .'], ['', ' . . . .']), 'Storey 1, cell B1: stairs take exactly two cells'],
  [planOf(['', ' . > > .']), 'Storey 1, cell C1: these stairs lead nowhere'],
  [planOf(['', ' .|> > .'], ['', ' . . . .']), 'Storey 1, cell B1: these stairs need floor to the west'],
  [planOf(['', ' . > > .'], ['', ' . . .']), 'Storey 2, cell C1: the stairs that come up here need floor to the east'],
  [planOf(['', ' .'], ['', '  ']), 'Storey 2 has no floor'],
  [planOf(['', ' .'.repeat(17)]), 'a line of up to 33 characters'],
  [planOf(Array.from({ length: 33 }, (_, y) => (y % 2 ? '|.' : '+-').repeat(16))), 'cell A9: a building may have 128'],
  [{ ...HUT, roof: 'dome' }, 'roof must be one of gable, hip, flat'],
  [{ ...HUT, rooof: 'hip' }, '"rooof" is not one of its keys'],
  [null, 'must be an object'],
])('a faulty plan is explained: %#', ([plan, message]) => {
  expect(faultInPlan(plan)?.message).toContain(message);
});

test('every town plan is sound, fits its plot, and has a way from the street into each room', () => {
  const plans = new Set<any>();
  for (const climate of ['temperate', 'cold', 'dry', 'tropical'])
    for (const kind of ['cottage', 'house', 'shop', 'inn', 'block', 'hall'])
      for (let variety = -6; variety < 6; variety++)
        for (const [width, depth] of [
          [7.5, 7.5],
          [11, 10],
          [20, 20],
        ]) {
          const plan = townPlan({ kind, climate, variety, width, depth });
          expect(sizeOfPlan(plan).width <= width && sizeOfPlan(plan).depth <= depth).toBe(true);
          plans.add(plan);
        }
  expect(plans.size).toBe(4 * 24);
  for (const plan of plans) {
    expect(faultInPlan(plan, (name) => name in MATERIALS)).toBeUndefined();
    const { rooms } = chunkWith(plan);
    const reached = new Set([OUTDOORS]);
    // A window's sill is above the floor, and a door's is on it.
    const isWay = ({ corners }) => corners.some(([, , z]) => Math.abs(z % 3.5) < 1e-6);
    for (const cell of reached)
      for (const room of rooms) if (room.openings.some((way) => way.to === cell && isWay(way))) reached.add(room.id);
    expect(reached.size).toBe(rooms.length + 1);
  }
});

test('a copy of a plan shares its models, and another plan does not', () => {
  const [first, copy, other] = [HOUSE, structuredClone(HOUSE), { ...HOUSE, seed: 1 }].map(chunkWith);
  expect(copy).toEqual(first);
  expect(other.buildings[0].modelId).not.toBe(first.buildings[0].modelId);
});

test.for([1, 2, 3])('whatever is scribbled is refused or built whole (seed %i)', async (seed) => {
  const random = createRandom(seed);
  const pick = (options) => options[Math.floor(random() * options.length)];
  for (let round = 0; round < 8; round++) {
    const cells = () =>
      Array.from({ length: 9 }, (_, y) =>
        Array.from({ length: 11 }, (_, x) => (x % 2 && y % 2 ? pick('...pkb ') : pick('     -DWG'))).join(''),
      );
    const { plan } = tidied({ ...planOf(cells(), cells()), roof: pick(['gable', 'hip', 'flat']) });
    expect(faultInPlan(plan)).toBeUndefined();
    const { buildings, rooms } = chunkWith(plan);
    for (const { modelId } of [...buildings, ...rooms])
      expect((await BUILDING_MODELS.loadCollision(modelId, () => {}))!.triangles.every(Number.isFinite)).toBe(true);
    for (const { id, openings } of rooms)
      for (const { to } of openings)
        expect(to === OUTDOORS || rooms.find((room) => room.id === to)!.openings.some((back) => back.to === id)).toBe(
          true,
        );
  }
});

test('the pens grow a plan, and say how far its middle has moved', () => {
  const wider = withFloor(
    withFloor(padded(HUT), { storey: 0, column: 3, row: 1 }, '.'),
    { storey: 0, column: 3, row: 2 },
    'k',
  );
  const drawn = tidied(withMark(wider, 0, { x: 8, y: 3 }, 'W'));
  expect(drawn).toEqual({ plan: planOf(['+D----+', '|. . .W', '|     |', '|. . k|', '+-----+']), east: 0.5, north: 0 });
  const { plan } = tidied(
    withStairs(padded(planOf(['+D------+', '|. . . .|', '+-------+'])), { storey: 0, column: 2, row: 1 }, 1),
  );
  expect(plan).toEqual(planOf(['+D------+', '|. > > .|', '+-------+'], ['+W------+', '|. . . .|', '+-------+']));
});

test('every built-in material is sound, and tiles without a seam', () => {
  const size = 64;
  for (const [name, recipe] of Object.entries(MATERIALS)) {
    expect(faultInMaterial(recipe), name).toBeUndefined();
    const { rgba } = paintMaterial(recipe, size);
    for (const [along, across] of [
      [1, size],
      [size, 1],
    ]) {
      const jumps = Array.from({ length: size }, (_, line) => {
        const green = (at, step) => rgba[4 * (((line + step) % size) * across + at * along) + 1];
        return Array.from({ length: size }, (_, at) => Math.abs(green(at, 0) - green(at, 1))).reduce((a, b) => a + b);
      });
      expect(jumps.pop(), name).toBeLessThan(1.5 * Math.max(...jumps));
    }
  }
});

test('a layer covers about the share that it asks for', () => {
  const { rgba } = paintMaterial(MOSSY as never);
  const pixels = Array.from({ length: 256 * 256 }, (_, at) => rgba.subarray(4 * at, 4 * at + 3));
  const green = pixels.filter(([red, own]) => own > red + 30).length / pixels.length;
  expect(green).toBeGreaterThan(0.08);
  expect(green).toBeLessThan(0.35);
  expect(pixels.filter(([red, own]) => red > own + 80).length / pixels.length).toBeGreaterThan(0.4);
});

test.for([
  [{ layers: [] }, 'layers must be a list of 1 to 8'],
  [{ layers: [{ type: 'marble', colors: ['#fff'] }] }, 'Layer 1: type must be one of'],
  [{ layers: [{ type: 'planks', colors: ['#fff'], down: 2 }] }, '"down" is not one of its keys'],
  [{ layers: [{ type: 'bricks', colors: ['#fff'], down: 5 }] }, 'down must be even'],
  [{ layers: [{ type: 'specks', colors: ['#fff'], count: 9000, length: 60, width: 30 }] }, 'count × length × width'],
])('a faulty material is explained: %#', ([recipe, message]) => {
  expect(faultInMaterial(recipe)).toContain(message);
});
