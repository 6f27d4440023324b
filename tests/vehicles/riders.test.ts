import { Combat } from 'portalspace/plugins';
import { expect, test } from 'vitest';
import { plugin } from '../plugins/support.ts';
import { apart, speedOf, startDriving, startWith } from './support.ts';

test('using a vehicle takes the first free seat, only the driver drives, and using it again gets out', async () => {
  const { world, ctx, vehicle, ada, player, join, hold } = await startWith('car', {
    vehicle: { seats: [-0.4, 0.4].map((x) => ({ x, y: 0, z: 0.5 })) },
  });
  const heard: string[] = [];
  for (const name of ['vehicleEntered', 'vehicleLeft'] as const)
    ctx.events.on(name, (event) => heard.push(`${name} ${event.player.name}`));
  const [[bob, passenger], [cyd, third]] = [await join('Bob'), await join('Cyd')];
  for (const client of [ada, bob, cyd]) client.use(vehicle);
  await world.tick(2);
  expect([player.seat, passenger.seat, third.vehicle]).toEqual([0, 1, undefined]);
  bob.setInput({ forward: 1 });
  await hold({}, 30);
  expect(speedOf(vehicle)).toBeLessThan(0.01);
  await hold({ forward: 1 }, 45);
  await hold({ jump: true }, 90);
  expect(bob.position.y).toBeGreaterThan(10);
  bob.setInput({});
  for (const client of [ada, bob]) client.use(vehicle);
  await hold({}, 10);
  expect([ada.position.x, bob.position.x]).toEqual([expect.closeTo(-1.6, 0), expect.closeTo(1.6, 0)]);
  expect(heard).toEqual(['vehicleEntered Ada', 'vehicleEntered Bob', 'vehicleLeft Ada', 'vehicleLeft Bob']);
});

test('cancelling its use locks a vehicle, and a frozen driver goes nowhere', async () => {
  const { ctx, vehicle, ada, player, hold } = await startWith('car');
  ctx.events.on('use', (event) => (event.cancelled = true));
  ada.use(vehicle);
  await hold({}, 2);
  expect(player.vehicle).toBeUndefined();
  expect([player.enter(vehicle), player.vehicle]).toEqual([true, vehicle]);
  ctx.players.set(player, { frozen: true });
  await hold({ forward: 1 }, 30);
  expect(speedOf(vehicle)).toBeLessThan(0.01);
});

test('nobody gets out into a wall, through one, or over a drop', async () => {
  const { world, vehicle, ada, player, block } = await startDriving('car');
  const getOut = async () => {
    player.enter(vehicle);
    await world.tick(30);
    player.exit();
    await world.tick(30);
    return ada.position;
  };
  block(-1.05, 0, 0.05, 10);
  expect((await getOut()).x).toBeGreaterThan(1);
  block(1.4, 0, 0.6, 10);
  expect((await getOut()).y).toBeLessThan(-2.1);
  block(50, 0, 2, 4.4, 10);
  vehicle.teleport({ x: 50, y: 0, z: 10.1 });
  expect((await getOut()).z).toBeCloseTo(11, 0.5);
});

test("someone who leaves a boat's seat stands on its deck, and sails along", async () => {
  const { world, vehicle, join, hold } = await startDriving('boat', { sea: 4 });
  const [bob, passenger] = await join('Bob');
  passenger.enter(vehicle);
  await world.tick(30);
  passenger.exit();
  await world.tick(15);
  await hold({ forward: 1 }, 120);
  await hold({ forward: 1, strafe: -1 }, 90);
  expect([passenger.vehicle, passenger.swimming]).toEqual([undefined, false]);
  expect(apart(bob, vehicle)).toBeLessThan(1.5);
  expect(Math.hypot(bob.position.x, bob.position.y)).toBeGreaterThan(30);
});

test('a teleported vehicle takes its riders, and a teleported or dead rider leaves it', async () => {
  const { world, ctx, vehicle, ada, player } = await startDriving('car');
  vehicle.teleport({ x: 5000, y: 0 });
  await world.tick(30);
  expect([player.vehicle, ada.position.x, vehicle.position.z]).toEqual([
    vehicle,
    expect.closeTo(5000, 0),
    expect.closeTo(0, 1),
  ]);
  void player.teleport({ x: 5020, y: 0 });
  await world.tick(5);
  expect([player.vehicle, ada.position.x]).toEqual([undefined, 5020]);
  player.enter(vehicle);
  await world.tick(2);
  ctx.services.get(Combat).damage(player, 1e6);
  await world.tick(2);
  expect(player.vehicle).toBeUndefined();
});

test('when its plugin is reloaded, or it ceases to be a vehicle, its driver is left standing', async () => {
  const garage = () => plugin('garage', (ctx) => ctx.entities.spawn({ archetype: 'car', at: '20,0', tags: ['mine'] }));
  const { world, vehicle, ada, player, hold } = await startWith('car', { plugins: [garage()] });
  player.enter(world.entities.find({ kind: 'spawned', tag: 'mine' })[0]);
  await hold({ forward: 1 }, 60);
  await world.reload(garage());
  await hold({}, 30);
  expect([player.vehicle, ada.position.z]).toEqual([undefined, expect.closeTo(0, 1)]);
  player.enter(vehicle);
  await world.tick(2);
  vehicle.set({ vehicle: undefined });
  await world.tick(30);
  const { y } = ada.position;
  await hold({ forward: 1, heading: 180 }, 30);
  expect([player.vehicle, ada.position.y]).toEqual([undefined, expect.closeTo(y - 3, 0)]);
});

test('a driver who disconnects coasts to a stop, and drives on when they are back', async () => {
  const { world, vehicle, ada, player, hold, join } = await startDriving('car');
  await hold({ forward: 1 }, 270);
  expect(player.velocity).toEqual(vehicle.velocity);
  const { y } = vehicle.position;
  ada.disconnect();
  await world.tick(6);
  expect(vehicle.position.y - y).toBeGreaterThan(5);
  await world.tick(8 * 30);
  expect(speedOf(vehicle)).toBeLessThan(0.01);
  expect(vehicle.position.y - y).toBeCloseTo(30 ** 2 / (2 * 5), -0.7);
  const [again] = await join('Ada');
  again.setInput({ forward: 1 });
  await world.tick(30);
  expect(speedOf(vehicle)).toBeGreaterThan(5);
  again.leave();
  await world.tick(2);
  const [, bob] = await join('Bob');
  expect([bob.enter(vehicle), bob.seat]).toEqual([true, 0]);
});

test('a car that sinks comes back to land, with its driver', async () => {
  const { world, vehicle, player, hold, block } = await startDriving('car', { sea: 4 });
  block(0, 100, 20, 80, 5);
  vehicle.teleport({ x: 0, y: 80, z: 5 });
  await hold({ forward: 0.3 }, 1);
  await world.until(() => vehicle.position.z < 3);
  await hold({}, 150);
  expect(vehicle.position).toMatchObject({ y: expect.closeTo(122, -1.5), z: expect.closeTo(5, 1) });
  expect(player.vehicle).toBe(vehicle);
});

test('/recover takes a vehicle back along its way, and an abandoned one goes home', async () => {
  const { world, vehicle, ada, player, hold } = await startDriving('car', { props: { returnSeconds: 5 } });
  await hold({ forward: 0.3 }, 240);
  ada.say('/recover');
  await hold({ jump: true }, 90);
  expect(ada.messages).toContain('Stop it first.');
  const { y } = vehicle.position;
  ada.say('/recover');
  await hold({}, 300);
  expect(y - vehicle.position.y).toBeGreaterThan(6);
  expect(vehicle.position.y).toBeGreaterThan(30);
  void player.teleport({ x: 100, y: 0 });
  await world.tick(7 * 30);
  expect(vehicle.position.y).toBeCloseTo(0, 1);
});
