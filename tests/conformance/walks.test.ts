import { formatId } from '@portalspace/common';
import { createBody, locate, settle } from '@portalspace/mover';
import { isIndoors, chunkAt } from '@portalspace/space';
import { afterAll, describe, expect, test } from 'vitest';
import { expected } from '../support/fixture.ts';
import { loadFixtureCollision, steerTo } from '../support/walking.ts';

const { space, close } = await loadFixtureCollision();
afterAll(close);

describe.each([
  ['walking', false],
  ['running', true],
])('%s', (_, run) => {
  test.each<any>(expected('walks').routes)('$name', (route) => {
    const [x, y, z] = route.start;
    const body = createBody(settle(space, { x, y, z, cell: Number(route.cellsVisited[0]) })!);
    const visited = [body.cell];
    for (const leg of route.legs) {
      visited.push(...steerTo(body, space, leg.toward, run));
      expect(Math.hypot(body.x - leg.end[0], body.y - leg.end[1])).toBeLessThan(leg.reached ? 0.002 : 0.15);
      // The reference rests its sphere on the terrain, 5 mm up. We put the feet on it.
      expect(Math.abs(body.z - leg.end[2])).toBeLessThan(isIndoors(body.cell) ? 0.002 : 0.007);
      expect(formatId(body.cell)).toBe(leg.cell);
    }
    expect(visited.filter((cell, i) => cell !== visited[i - 1]).map(formatId)).toEqual(route.cellsVisited);
  });
});

test('every point is in the cell that the reference finds', () => {
  const { points } = expected('cells');
  expect(points).toHaveLength(291);
  for (const point of points) {
    const hint = Number(point.landblock) - 0xfffe;
    const cell = locate(space, point, hint);
    expect(isIndoors(cell) ? formatId(cell) : null, JSON.stringify(point)).toBe(point.cell);
    if (chunkAt(point.x, point.y) === hint >>> 16) expect(locate(space, point)).toBe(cell);
  }
});
