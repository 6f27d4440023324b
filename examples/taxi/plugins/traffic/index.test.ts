import assert from 'node:assert/strict';
import { test } from 'node:test';
import { definePlugin, distance, type Lane, type PluginContext, type Point } from 'portalspace';
import { createTestWorld } from 'portalspace/testing';
import { drive, spotOfCar } from './cars.ts';
import { STEP_SECONDS } from './cast.ts';
import traffic from './index.ts';
import { pointOn, type Spot } from './line.ts';
import { type Car, CAR_METERS, createTown, type Town } from './town.ts';
import { spotOfWalker, walk } from './walkers.ts';

let ctx!: PluginContext;
const probe = definePlugin({ name: 'probe', apiVersion: 1, setup: (given) => void (ctx = given) });
const world = await createTestWorld({ world: { type: 'planet', seed: 7 }, plugins: [probe, traffic] });
const streets = await ctx.world.streets(ctx.world.spawn);

function step({ cars, walkers }: Town, obstacles: Point[] = []): void {
  for (const car of cars) drive(car, STEP_SECONDS, obstacles, ctx.random);
  for (const walker of walkers) walk(walker, STEP_SECONDS, ctx.random);
}

/** The point that is so far to the right of a spot, and so far ahead. */
function beside({ x, y, z, heading }: Spot, right: number, ahead: number): Point {
  const [sin, cos] = [Math.sin((heading * Math.PI) / 180), Math.cos((heading * Math.PI) / 180)];
  return { x: x + right * cos + ahead * sin, y: y - right * sin + ahead * cos, z };
}

/** Two cars overlap only if circles around their thirds do. */
const thirdsOf = (spot: Spot): Point[] => [-1.5, 0, 1.5].map((ahead) => beside(spot, 0, ahead));
const touches = (car: Spot, point: Point, meters: number): boolean =>
  distance(car, point) < 4 && thirdsOf(car).some((third) => distance(third, point) < meters);

/** Its road's middle is 2 m to its left, unless it is in a junction. */
function keepsRight(car: Car): boolean {
  if (car.meters + CAR_METERS > car.turn.from.line.length) return true;
  const middle = beside(spotOfCar(car), -2, 0);
  return streets.roads.some(({ points }) => {
    const [from, to] = [points[0], points.at(-1)!];
    return distance(from, middle) + distance(middle, to) < distance(from, to) + 0.001;
  });
}

await test('an hour of traffic has no gridlock, and no car leaves its lane or touches anyone', () => {
  const town = createTown(streets, { cars: 14, people: 30 }, ctx.random);
  assert.ok(town.cars.length > 100 && town.walkers.length > 100);
  const movedAt = town.cars.map(() => 0);
  for (let steps = 0; steps < 3600 / STEP_SECONDS; steps++) {
    step(town);
    for (const [i, { speed }] of town.cars.entries()) if (speed > 1) movedAt[i] = steps;
    if (steps % 5 > 0) continue;
    assert.ok((steps - Math.min(...movedAt)) * STEP_SECONDS < 90, 'a car is stuck');
    const spots = town.cars.map(spotOfCar).toSorted((a, b) => a.x - b.x);
    for (const [i, spot] of spots.entries())
      for (let j = i + 1; spots[j]?.x < spot.x + 6; j++)
        assert.ok(!thirdsOf(spots[j]).some((third) => touches(spot, third, 2.3)), 'two cars touch');
    for (const person of town.walkers.filter(({ path }) => path.crossing).map(spotOfWalker))
      assert.ok(!spots.some((spot) => touches(spot, person, 1.4)), 'a car touches someone');
    if (steps % 300 === 0) assert.ok(town.cars.every(keepsRight));
  }
});

await test('a car from a side street waits for one on the avenue, though it came first', () => {
  const turns = createTown(streets, { cars: 30, people: 0 }, ctx.random).cars.map(({ turn }) => turn);
  const minor = turns.find(({ from, rivals }) => from.givesWay && rivals.some((rival) => !rival.from.givesWay))!;
  const major = minor.rivals.find(({ from }) => !from.givesWay)!;
  for (const { from } of turns) from.cars = [];
  const cars = [minor, major].map((turn, i) => {
    const meters = turn.from.line.length - CAR_METERS - 20 * i;
    turn.from.cars = [{ turn, meters, speed: 5 * i, hasClaim: false, waitedSeconds: 0 }];
    return turn.from.cars[0];
  });
  while (cars[1].turn === major) {
    assert.equal(cars[0].speed, 0);
    step({ cars, walkers: [] });
  }
  step({ cars, walkers: [] });
  assert.ok(cars[0].speed > 0);
});

await test('cars queue at an obstacle, and go on once it has gone', () => {
  const town = createTown(streets, { cars: 14, people: 30 }, ctx.random);
  const { line, cars: queue } = town.cars.find(({ turn }) => turn.from.cars.length === 1)!.turn.from;
  const obstacle = pointOn(line, line.length - 8);
  for (let steps = 0; steps < 300 / STEP_SECONDS; steps++) step(town, [obstacle]);
  const [first] = queue;
  assert.ok(first.speed === 0 && distance(spotOfCar(first), obstacle) > CAR_METERS / 2 + 1);
  for (let steps = 0; steps < 60 / STEP_SECONDS; steps++) step(town);
  assert.notEqual(queue[0], first);
});

await test('traffic shows near a player, stops for them, and goes when they do', async () => {
  const cars = (): Point[] => world.entities.find({ tag: 'traffic' }).map(({ position }) => position);
  const ada = await world.join('Ada');
  const findLane = (all = cars()): Lane | undefined =>
    streets.lanes.find(({ points }) => all.some((car) => distance(car, points[0]) < 1));
  await world.until(() => findLane());
  void ctx.players.find('Ada')!.teleport(findLane()!.points[3]);
  await world.until(() => cars().some((car) => distance(car, ada.position) < 6), { seconds: 10 });
  const before = ada.position;
  await world.tick(60);
  assert.deepEqual(ada.position, before);
  assert.ok(cars().every((car) => distance(car, ada.position) < 200));
  assert.ok(world.entities.find({ tag: 'walker' }).length > 5);
  void ctx.players.find('Ada')!.teleport({ x: before.x + 1000, y: before.y });
  await world.until(() => cars().length === 0, { seconds: 5 });
});

await world.close();
