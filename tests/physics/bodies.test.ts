import { type Contact, definePlugin, type PluginContext, type SpawnOptions } from 'portalspace';
import { rulePlugins } from 'portalspace/plugins';
import { createTestWorld, type TestWorldOptions } from 'portalspace/testing';
import { describe, expect, onTestFinished, test } from 'vitest';

const CUBE = { width: 1, depth: 1, height: 1 };

async function open(options: TestWorldOptions = { world: { type: 'flat' } }, setup?: (ctx: PluginContext) => unknown) {
  const contacts: Contact[] = [];
  const fallen: number[] = [];
  let ctx!: PluginContext;
  const game = definePlugin({
    name: 'game',
    apiVersion: 1,
    dependencies: ['bodies'],
    setup(context) {
      ctx = context;
      ctx.events.on('contact', (contact) => contacts.push(contact));
      ctx.events.on('bodyFell', ({ id }) => fallen.push(id));
      setup?.(ctx);
    },
  });
  const world = await createTestWorld({ ...options, plugins: [...rulePlugins, game] });
  onTestFinished(async () => {
    await world.close();
    expect(world.logs.filter(({ level }) => level === 'error')).toEqual([]);
  });
  const spawn = (spawning: SpawnOptions) => ctx.entities.spawn(spawning);
  const crate = (x: number, y: number, z?: number, more?: Partial<SpawnOptions>) =>
    spawn({ archetype: 'crate', at: { x, y, z }, ...more });
  return { world, contacts, fallen, spawn, crate };
}

describe.each([0, 30_000_000])('%i m out', (far) => {
  test('a crate falls from the first tick, with nobody near, and lands', async () => {
    const { world, crate, contacts } = await open();
    const falling = crate(far + 5, far + 5, 10);
    falling.push({ x: 1 });
    await world.tick(30);
    expect(falling.velocity.z).toBeCloseTo(-9.8, 3);
    expect(falling.position.x - far).toBeCloseTo(6, 3);
    await world.tick(90);
    expect(falling.position.z).toBeCloseTo(0, 1);
    expect(falling.velocity).toEqual({ x: 0, y: 0, z: 0 });
    expect(contacts[0]).toMatchObject({ entity: { id: falling.id }, other: undefined });
    expect(contacts[0].speed).toBeCloseTo(Math.sqrt(2 * 9.8 * 10), 0);
  });

  test('a crate floats 2 cm deep and glides when pushed, and one of 1,100 kg sinks', async () => {
    const { world, crate } = await open({ world: { type: 'flat', sea: 4 } });
    const [light, sunk] = [crate(far, far, 6), crate(far + 5, far, 0)];
    const heavy = crate(far + 10, far, 6, { props: { mass: 1100 } });
    const feather = crate(far + 15, far, 6, { props: { mass: 1 } });
    await world.tick(300);
    expect(feather.velocity.z).toBe(0);
    expect(light.position.z).toBeCloseTo(4 - 0.02, 2);
    expect(sunk.position.z).toBeCloseTo(4 - 0.02, 2);
    expect(heavy.position.z).toBeCloseTo(0, 1);
    light.push({ y: 3 });
    await world.tick(60);
    expect(light.position.y - far).toBeGreaterThan(2);
    expect(light.position.z).toBeCloseTo(4 - 0.02, 1);
  });
});

test('each shape comes to rest on the ground, and a tumbled body says how it lies', async () => {
  const { world, spawn } = await open();
  const bodies = (['box', 'sphere', 'capsule', 'hull'] as const).map((shape, i) =>
    spawn({ model: 'bundled:chest', at: { x: 5 * i, y: 0, z: 2 }, body: { mass: 10, shape } }),
  );
  const pillar = spawn({
    model: 'bundled:crate',
    at: { x: 0, y: 9 },
    solid: { ...CUBE, height: 4 },
    body: { mass: 9 },
  });
  spawn({ model: 'bundled:crate', at: { x: 0, y: 12 }, solid: { ...CUBE, height: 0.3 } });
  pillar.push({ y: 9 });
  await world.tick(240);
  // The capsule may lie on its side.
  for (const { position } of bodies) expect(Math.abs(position.z - 0.15)).toBeLessThan(0.2);
  expect(Math.hypot(pillar.rotation.x, pillar.rotation.y)).toBeGreaterThan(0.6);
});

test('a player shoves a crate but not one of 500 kg, and can stand on it', async () => {
  const { world, crate } = await open();
  const [light, heavy] = [crate(0, 2), crate(10, 2, 0, { props: { mass: 500 } })];
  const [ada, bob] = [await world.join('Ada', { at: '0,0' }), await world.join('Bob', { at: '10,0' })];
  for (const player of [ada, bob]) player.setInput({ forward: 1, heading: 0 });
  await world.tick(90);
  expect(light.position.y).toBeGreaterThan(6);
  expect(Math.abs(light.position.x)).toBeLessThan(0.1);
  expect(heavy.position.y).toBeCloseTo(2, 1);
  bob.setInput({ forward: 0.5, heading: 0, jump: true });
  await world.until(() => bob.position.y > 1.7, { seconds: 5 });
  bob.setInput({});
  await world.tick(30);
  expect(bob.position.z).toBeCloseTo(1, 1);
});

test('a heavy crate knocks a player back, and does not pass through them', async () => {
  const { world, crate, contacts } = await open();
  const ada = await world.join('Ada', { at: '0,6' });
  const sliding = crate(0, 0, 0, { props: { mass: 200 } });
  sliding.push({ y: 12 });
  await world.tick(90);
  expect(ada.position.y).toBeGreaterThan(9);
  expect(ada.position.y).toBeGreaterThan(sliding.position.y + 0.9);
  expect(contacts.some(({ other }) => other?.id === ada.id)).toBe(true);
});

test('a ball is picked up, thrown, knocks back whoever it strikes, and is kicked along', async () => {
  const { world, spawn, contacts } = await open();
  const ada = await world.join('Ada', { at: '0,0' });
  const bob = await world.join('Bob', { at: '0,10' });
  expect(ada.actions).toEqual([]);
  const ball = spawn({ archetype: 'ball', at: { x: 0, y: 1.5 } });
  await world.tick(10);
  ada.use(ball);
  await world.tick(5);
  ada.act('bodies.throw');
  await world.tick(150);
  expect(contacts.find(({ other }) => other)).toMatchObject({ other: { id: bob.id }, thrower: { id: ada.id } });
  expect(bob.position.y).toBeGreaterThan(12);
  expect(ada.position.y).toBe(0);
  ball.teleport({ x: 0, y: 2 });
  ada.setInput({ forward: 1, heading: 0 });
  await world.tick(45);
  expect(ball.position.y).toBeGreaterThan(ada.position.y);
  expect(ball.position.y).toBeGreaterThan(4);

  ada.setInput({});
  ball.teleport(ada.position);
  await world.tick(2);
  ada.use(ball);
  await world.tick(2);
  ada.leave();
  await world.tick(30);
  expect(ball.exists && !ball.traits.attachment).toBe(true);
});

test('a crate rides a platform, and falls when that is taken away', async () => {
  const { world, spawn, crate } = await open();
  const platform = spawn({
    model: 'bundled:crate',
    at: { x: 0, y: 0, z: 2 },
    solid: { width: 4, depth: 4, height: 1 },
  });
  const rider = crate(0, 0, 3);
  await world.tick(120);
  void platform.moveTo({ x: 6, y: 0, z: 5 }, { seconds: 4 });
  await world.tick(240);
  expect(rider.position.x).toBeCloseTo(6, 0);
  expect(rider.position.z).toBeCloseTo(6, 1);
  platform.remove();
  await world.tick(60);
  expect(rider.position.z).toBeCloseTo(0, 1);
});

test('motors turn a hinge at their speed, and lift a load by a slider', async () => {
  const { world, crate } = await open();
  const wheel = crate(0, 0, 1, { joint: { type: 'hinge', motor: { speed: -30 } } });
  const base = crate(10, 0, 0, { props: { mass: 2000 } });
  const slider = { type: 'slider', to: base, min: 0, max: 2 } as const;
  const lift = crate(10, 0, 0.5, { joint: slider });
  const load = crate(10, 0, 1.5, { props: { mass: 200 } });
  await world.tick(90);
  expect(wheel.heading).toBeCloseTo(90, 0);
  expect(wheel.position.z).toBeCloseTo(1, 2);
  lift.set({ joint: { ...slider, motor: { speed: 0.5 } } });
  await world.tick(60);
  expect(load.position.z).toBeCloseTo(2.5, 1);
  await world.tick(200);
  expect(load.position.z).toBeCloseTo(3.5, 1);
  lift.set({ joint: { ...slider, motor: { to: 1 } } });
  await world.tick(120);
  expect(lift.position.z).toBeCloseTo(1.5, 1);
});

test('a saved body comes back lying as it was, and its joint measures from where it was put', async () => {
  const hinge = { type: 'hinge', axis: { x: 1, y: 0, z: 0 }, min: -40, max: 0, motor: { speed: -60 } } as const;
  const { world } = await open(undefined, (ctx) =>
    ctx.entities.spawn({ archetype: 'crate', key: 'flap', at: { x: 0, y: 0, z: 3 }, joint: hinge }),
  );
  const rotation = () => world.entities.find({ archetype: 'crate' })[0].rotation;
  const angle = () => (2 * Math.asin(rotation().x) * 180) / Math.PI;
  await world.tick(90);
  expect(angle()).toBeCloseTo(-40, 0);
  await world.restart();
  expect(angle()).toBeCloseTo(-40, 0);
  await world.tick(90);
  expect(angle()).toBeCloseTo(-40, 0);
});

test('a body that falls off the world comes back, and one put over nothing stops falling', async () => {
  const terrain = {
    groundAt: (x: number) =>
      x < 10
        ? ({ ok: true, z: 0, normal: { x: 0, y: 0, z: 1 }, waterDepth: 0 } as const)
        : ({ ok: false, code: 'out_of_bounds' } as const),
  };
  const { world, crate, fallen } = await open({ terrain });
  const [pushed, hopeless] = [crate(5, 0), crate(30, 0, 0)];
  pushed.push({ x: 12 });
  await world.tick(450);
  expect(pushed.position.x).toBeCloseTo(5, 1);
  expect(hopeless.position).toMatchObject({ x: 30, z: 0 });
  expect(fallen.toSorted((a, b) => a - b)).toEqual([pushed.id, hopeless.id, hopeless.id]);
});

test('a body in a dungeon lies on its floor and keeps to its rooms', async () => {
  const { world, spawn } = await open({});
  const ada = await world.join('Ada', { at: 'crypt' });
  const { x, y, z, cell } = ada.position;
  expect(cell & 0xffff).toBeGreaterThanOrEqual(0x100);
  const balls = [0, 1, 2, 3, 4, 5].map((i) => {
    const ball = spawn({ archetype: 'ball', at: { x, y, z: z + 0.3 + 0.3 * i, cell }, props: { knock: 0 } });
    ball.push({ x: 60 * Math.sin(i), y: 60 * Math.cos(i) });
    return ball;
  });
  await world.tick(300);
  for (const { position } of balls) {
    expect(position.cell >>> 16).toBe(cell >>> 16);
    expect(position.cell & 0xffff).toBeGreaterThanOrEqual(0x100);
    expect(Math.abs(position.z - z)).toBeLessThan(15);
  }
  expect(new Set(balls.map(({ position }) => position.cell)).size).toBeGreaterThan(1);
});

test('what cannot be is refused by name', async () => {
  const { world, spawn, crate } = await open();
  const at = { x: 0, y: 0 };
  for (const mass of [0, -1, NaN, Infinity, 1e9, undefined as never])
    expect(() => crate(0, 0, 0, { body: { mass } })).toThrow(/body\.mass/);
  expect(() => crate(0, 0, 0, { solid: { ...CUBE, depth: 200 } })).toThrow(/solid\.depth.*64 m/);
  expect(() => crate(0, 0, 0, { scale: 0.01 })).toThrow(/solid\.width at a scale of 0.01/);
  expect(() => crate(0, 0).push({ x: 500 })).toThrow(/push.*100 m\/s/);
  expect(() => crate(0, 0).moveTo(at, { seconds: 1 })).toThrow(/rigid body moves by push/);
  expect(() => spawn({ model: 'bundled:crate', at, joint: { type: 'hinge' } })).toThrow(/joint needs a body/);
  expect(() => crate(0, 0, 0, { joint: { type: 'hinge', motor: {} } })).toThrow(/joint\.motor/);
  const giant = spawn({ model: 'bundled:crate', at: { x: 300, y: 0, z: 9 }, scale: 100, body: { mass: 1 } });
  await world.tick(10);
  expect(giant.position.z).toBe(9);
  expect(world.logs.at(-1)?.message).toMatch(/bundled:crate is over 64 m across/);
});
