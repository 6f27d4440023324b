import { createDatSource } from '@portalspace/dats';
import { openWorld } from '@portalspace/dats/node';
import { type ServerMessage, SnapshotReader, State } from '@portalspace/protocol';
import { isIndoors, outdoorCellAt, type Position } from '@portalspace/space';
import { expect, onTestFinished, test } from 'vitest';
import { FIXTURE } from '../support/fixture.ts';
import { Network, type SimulatedClient } from './harness.ts';

const DUNGEON = { x: 202, y: 41654, z: 0, cell: 0x01d90100 };
/** Outdoors, straight above the dungeon. */
const ABOVE_DUNGEON = { ...DUNGEON, z: 10, cell: outdoorCellAt(DUNGEON.x, DUNGEON.y) };
const COTTAGE = { x: 32529.77, y: 34664.63, z: 55.5, cell: 0xa9b40100 };
/** A change in who sees whom may take this long to show. */
const REVIEW_TICKS = 6;

type Truth = Map<number, Position & { heading: number; gait: number; hiddenFrom: number[] }>;

const inDungeon = ({ cell }: Position) => cell >>> 16 === 0x01d9 && isIndoors(cell);

/** The slow, obvious answer to whether one entity is within some distance of another's sight. */
function sees(truth: Truth | undefined, viewerId: number, id: number, metres: number) {
  const [viewer, entity] = [truth?.get(viewerId), truth?.get(id)];
  if (!viewer || !entity || entity.hiddenFrom.includes(viewerId) || inDungeon(viewer) !== inDungeon(entity))
    return false;
  return Math.hypot(viewer.x - entity.x, viewer.y - entity.y) <= metres;
}

/** Checks every frame that a client gets against what was true on the server at that frame's tick. */
function audit(client: SimulatedClient, history: Truth[], problems: string[]) {
  const reader = new SnapshotReader();
  const counts = { states: 0, keyframes: 0 };
  client.onFrame = (messages: ServerMessage[]) => {
    for (const message of messages) {
      if (message.type === 'despawn') reader.forget(message.entityId);
      if (message.type === 'keyframe') {
        reader.restart(message);
        counts.keyframes++;
      }
      if (message.type !== 'snapshot') continue;
      reader.read(message, (id, tick, state) => {
        // An entity that was born since the far tier's last tick is sent as it was born.
        const actual = history[tick]?.get(id);
        if (!actual) return;
        const expected = [
          ...[actual.x, actual.y, actual.z].map((metres) => Math.round(metres * 64) + 0),
          Math.round((actual.heading * 256) / 360) % 256,
          actual.gait,
          isIndoors(actual.cell) ? actual.cell : 0,
        ];
        const got = [...state.subarray(0, 4), state[State.gait], state[State.cell] >>> 0];
        if (got.join() !== expected.join())
          problems.push(`${client.name} has ${id} at ${got.join()}, not ${expected.join()}, at tick ${tick}`);
        counts.states++;
      });
      const { tick } = reader;
      const recent = Array.from({ length: REVIEW_TICKS + 1 }, (_, ago) => history[tick - ago]);
      const { entities } = client.replica;
      for (const id of history[tick].keys()) {
        if (!entities.has(id) && recent.every((truth) => sees(truth, client.id, id, 192)))
          problems.push(`${client.name} lacks ${id} at tick ${tick}`);
      }
      for (const id of entities.keys()) {
        const isSecret = history[tick].get(id)?.hiddenFrom.includes(client.id) ?? true;
        if (isSecret || !recent.some((truth) => sees(truth, client.id, id, 200)))
          problems.push(`${client.name} still has ${id} at tick ${tick}`);
      }
    }
  };
  return counts;
}

test.each([1, 2, 3])(
  'every client knows exactly what a brute-force reference says, through every mishap (seed %i)',
  async (seed) => {
    const world = await openWorld(FIXTURE);
    onTestFinished(() => world.dats.close());
    const network = new Network(seed, {
      source: createDatSource(world.records, world.region),
      spawn: { x: 32532, y: 34600 },
    });
    network.isEdged ||= seed === 3;
    const { random, runtime, sim } = network;
    await runtime.start();
    const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
    const somewhere = async (): Promise<Position> => {
      if (random() < 0.25) return pick([DUNGEON, ABOVE_DUNGEON, COTTAGE]);
      return (await runtime.streaming.reach({ x: 32460 + 360 * random(), y: 34400 + 520 * random() })) ?? COTTAGE;
    };

    const history: Truth[] = [];
    network.afterTick = () => {
      const { Transform, Hidden } = sim.components;
      history[sim.tick] = new Map(
        [...sim.slots].map(([id, slot]) => [
          id,
          {
            ...network.positionOf(id),
            heading: Transform.heading[slot],
            gait: Transform.gait[slot],
            hiddenFrom: [...(Hidden.from[slot] ?? [])],
          },
        ]),
      );
    };
    const npcs: number[] = [];
    for (let i = 0; i < 80; i++) npcs.push(network.spawn(await somewhere()));
    const problems: string[] = [];
    const audits = [];
    for (let i = 0; i < 6; i++)
      audits.push(
        audit(await network.join(`P${i}`, { latencyMs: 300 * random(), jitterMs: 80 * random() }), history, problems),
      );

    const mishaps: (() => unknown)[] = [
      () => pick(network.clients).stall(5000 * random()),
      () => pick(network.clients).connect(),
      async () => runtime.inbox.push({ type: 'teleport', id: pick(network.clients).id, position: await somewhere() }),
      async () => runtime.inbox.push({ type: 'teleport', id: pick(npcs), position: await somewhere() }),
      () =>
        runtime.inbox.push({
          type: 'hide',
          id: pick(npcs),
          from: network.clients.filter(() => random() < 0.4).map(({ id }) => id),
        }),
      async () => {
        runtime.inbox.push({ type: 'despawn', id: npcs.shift()! });
        npcs.push(network.spawn(await somewhere()));
      },
    ];
    await network.run(900, async () => {
      network.steer(pick(npcs), random() < 0.7 ? random() : 0, 360 * random(), true);
      if (random() < 0.3)
        pick(network.clients).replica.inputs.set({
          forward: 1,
          heading: 360 * random(),
          run: true,
          jump: random() < 0.2,
        });
      if (random() < 0.02) await pick(mishaps.slice(0, 2))();
      if (random() < 0.4) await pick(mishaps.slice(2))();
    });
    await network.run(200);

    expect(problems.slice(0, 5)).toEqual([]);
    for (const { states } of audits) expect(states).toBeGreaterThan(2000);
    expect(audits.reduce((sum, { keyframes }) => sum + keyframes, 0)).toBeGreaterThan(network.clients.length);
    for (const { replica } of network.clients) expect(sim.tick - replica.latestTick).toBeLessThan(10);
  },
);
