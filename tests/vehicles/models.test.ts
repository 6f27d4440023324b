import { expect, test } from 'vitest';
import { createFolder } from '../models/folders.ts';
import { Glb } from '../models/glbs.ts';
import { plugin } from '../plugins/support.ts';
import { startWith } from './support.ts';

/** In glTF's axes, +x is a car's left and +z its front. */
function truck() {
  const glb = new Glb();
  const put = (name: string, at: number[], side?: number, height = side, parent?) => {
    const node = glb.node(name, parent).setTranslation(at as never);
    return side ? node.setMesh(glb.column(side, [0, height!])) : node;
  };
  put('Body', [0, 0.4, 0], 2, 1.6).setScale([1, 1, 2.5]);
  const wheels = glb.node('Wheels');
  for (const [name, x, z] of [
    ['wheel-front-left', 1, 1.5],
    ['Wheel_FR', -1, 1.5],
    ['tyreBackLeft', 1, -1.5],
    ['Wheel.003', -1, -1.5],
  ] as const)
    put('Rim wheel', [0, 0.2, 0], 0.4, 0.4, put(name, [x, 0, z], 0.8, 0.8, wheels));
  put('Spare wheel', [0, 1, -2.2], 0.6);
  put('SteeringWheel', [-0.5, 1.2, 1], 0.3);
  put('Door_L', [1, 0.6, 0.5], 0.1, 1);
  put('Seat.001', [0.5, 0.8, 0.4]);
  put('Seat.002', [-0.5, 0.8, 0.4]);
  put('Headlight_L', [0.7, 0.9, 2.5]);
  return glb.bytes();
}

test("a file's wheels, seats and moving parts are found by their names, and it drives on them", async () => {
  const { folder, save } = await createFolder();
  await save('truck.glb', truck());
  const { world, vehicle, ada, player, hold } = await startWith('car', {
    plugins: [plugin('art', () => {}, { folder })],
    model: 'plugin:art/truck.glb',
    scale: 1.25,
  });
  await world.tick(10);
  const { wheels, seats, parts, headlamps } = ada.entities.get(vehicle.id)!.vehicle!;
  expect(wheels.map(({ x, y, radius, steers }) => [x, y, +radius.toFixed(3), steers])).toEqual(
    expect.arrayContaining(
      [-1.25, 1.25].flatMap((x) => [1.875, -1.875].map((y) => [expect.closeTo(x), expect.closeTo(y), 0.5, y > 0])),
    ),
  );
  expect(wheels).toHaveLength(4);
  expect(seats.map(({ x }) => x)).toEqual([0.625, -0.625]);
  expect(parts.map(({ role }) => role).toSorted()).toEqual([
    'door',
    'steeringWheel',
    'wheel',
    'wheel',
    'wheel',
    'wheel',
  ]);
  expect(headlamps).toHaveLength(1);
  player.enter(vehicle);
  await hold({ forward: 1 }, 60);
  expect(vehicle.position).toMatchObject({ y: expect.closeTo(15, -0.5), z: expect.closeTo(0, 1) });
});
