// The workload on Colyseus, set up as its documentation advises for a large room: quantised fields, a view for each
// client fed from a grid, a pre-sized encoder and one simulation step for each patch. It has no physics to pay for.
import { LocalDriver, LocalPresence, matchMaker, Room, Server } from '@colyseus/core';
import { Encoder, schema, StateView, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { Meter } from '../src/net/meter.ts';
import { createWalkers, isMoving, SIDE_METERS, SIGHT_METERS, steerWalker, TICK_SECONDS } from '../src/net/workload.ts';

const SQUARE_METERS = 64;
const SQUARES = SIDE_METERS / SQUARE_METERS;
const VIEW_PERIOD_TICKS = 6;

const meter = new Meter();
const { scene } = meter.job;
const walkers = createWalkers(scene);
/** Where everyone sees everyone, one patch for all is the right choice. */
const usesViews = scene.high - scene.low > SIGHT_METERS;

// One tick's patches for all views share this buffer.
Encoder.BUFFER_SIZE = Math.max(2 ** 18, 8 * scene.players ** 2);
const across = { min: 0, max: SIDE_METERS };
const Entity = schema(
  {
    x: t.quantized(across),
    y: t.quantized(across),
    z: t.quantized({ min: -SIDE_METERS / 2, max: SIDE_METERS / 2 }),
    heading: t.angle({ bits: 8 }),
    archetype: t.uint8(),
    gait: t.uint8(),
    moving: t.uint8(),
  },
  'Entity',
);
const State = schema({ entities: usesViews ? t.map(Entity).view() : t.map(Entity) }, 'State');
const entities = walkers.map((_, index) =>
  Object.assign(new Entity(), { archetype: index < scene.players ? 0 : 1 + (index % 31) }),
);

const heightAt = (x: number, y: number): number =>
  12 * Math.sin(x / 97) * Math.cos(y / 83) + 3 * Math.sin(x / 23 + 1.3) * Math.sin(y / 29);
const squareOf = (metres: number): number => Math.min(SQUARES - 1, Math.max(0, Math.floor(metres / SQUARE_METERS)));

function publish(index: number, moving: boolean): void {
  const { x, y, heading, metersPerSecond } = walkers[index];
  const entity = entities[index];
  entity.x = x;
  entity.y = y;
  entity.z = heightAt(x, y);
  entity.heading = heading - 2 * Math.PI * Math.floor(heading / (2 * Math.PI));
  entity.gait = !moving ? 0 : metersPerSecond < 4 ? 1 : 2;
  entity.moving = moving ? 1 : 0;
}

function moveWalkers(tick: number): void {
  walkers.forEach((walker, index) => {
    const moving = isMoving(walker, tick);
    if (moving) {
      steerWalker(walker, scene, tick);
      walker.x += Math.sin(walker.heading) * walker.metersPerSecond * TICK_SECONDS;
      walker.y += Math.cos(walker.heading) * walker.metersPerSecond * TICK_SECONDS;
    }
    if (moving || entities[index].moving) publish(index, moving);
  });
}

const grid: number[][] = Array.from({ length: SQUARES * SQUARES }, () => []);

function inSightOf(player: number): Set<number> {
  const { x, y } = walkers[player];
  const seen = new Set<number>();
  for (let row = squareOf(y - SIGHT_METERS); row <= squareOf(y + SIGHT_METERS); row++) {
    for (let column = squareOf(x - SIGHT_METERS); column <= squareOf(x + SIGHT_METERS); column++) {
      for (const index of grid[row * SQUARES + column]) {
        if ((walkers[index].x - x) ** 2 + (walkers[index].y - y) ** 2 <= SIGHT_METERS ** 2) seen.add(index);
      }
    }
  }
  return seen;
}

const viewers: { view: StateView; seen: Set<number> }[] = [];

function updateViews(tick: number): void {
  for (const square of grid) square.length = 0;
  walkers.forEach(({ x, y }, index) => grid[squareOf(y) * SQUARES + squareOf(x)].push(index));
  for (let player = tick % VIEW_PERIOD_TICKS; player < viewers.length; player += VIEW_PERIOD_TICKS) {
    const { view, seen: before } = viewers[player];
    const seen = (viewers[player].seen = inSightOf(player));
    for (const index of seen) if (!before.delete(index)) view.add(entities[index]);
    for (const index of before) view.remove(entities[index]);
  }
}

class Town extends Room {
  #tick = 0;

  onCreate(): void {
    this.autoDispose = false;
    this.patchRate = 33;
    this.state = new State();
    entities.forEach((entity, index) => {
      publish(index, false);
      this.state.entities.set(String(index), entity);
    });
    this.onMessage(0, (client: { userData: unknown }, input: unknown) => (client.userData = input));
  }

  onJoin(client: { view: StateView }): void {
    if (usesViews) viewers.push({ view: (client.view = new StateView()), seen: new Set() });
  }

  onBeforePatch(): void {
    if (!meter.isRunning) return;
    meter.tick();
    moveWalkers(++this.#tick);
    if (usesViews) updateViews(this.#tick);
  }
}

const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({
  transport,
  presence: new LocalPresence(),
  driver: new LocalDriver(),
  greet: false,
  gracefullyShutdown: false,
});
server.define('town', Town);
await server.listen(0, '127.0.0.1');
const { roomId } = await matchMaker.createRoom('town', {});
await meter.announce({ port: transport.server.address().port, roomId });
meter.start();
