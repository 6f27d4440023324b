import { expect, test } from 'vitest';
import { choosePlates, PLATES_MAX } from '../src/hud/name-plates.ts';
import { GREEN, loadVillage, outdoors, ROOM_A, ROOM_B } from './village.ts';

const space = await loadVillage();
let lastId = 0;
const someone = (name, position) => ({ id: ++lastId, name, position, scale: 1 });
const size = { clientWidth: 100, clientHeight: 100 };
const namesFrom = (eye, entities, project = () => ({ x: 0, y: 0 })) =>
  choosePlates(entities, { eye, space, view: { project, heightOf: () => 1.8 }, size }).map(({ name }) => name);

test('names someone seen through the door, and not someone behind a wall', () => {
  const entities = [someone('Seen', ROOM_A), someone('Hidden', ROOM_B), someone('', ROOM_A)];
  expect(namesFrom({ ...GREEN, z: 57 }, entities)).toEqual(['Seen']);
});

test('names only the nearest of a crowd, and nobody far away', () => {
  const eye = outdoors(GREEN.x, GREEN.y, 200);
  const crowd = Array.from({ length: 100 }, (_, index) =>
    someone(`${100 - index}`, { ...eye, x: eye.x + 100 - index }),
  );
  expect(namesFrom(eye, crowd)).toEqual(Array.from({ length: PLATES_MAX }, (_, index) => `${index + 1}`));
  expect(namesFrom(eye, crowd.slice(0, 50))).toEqual([]);
  const nearestOffScreen = ({ x }) => ({ x: x - eye.x - 46, y: 0 });
  expect(namesFrom(eye, crowd, nearestOffScreen)).toEqual(['46', '47']);
});
