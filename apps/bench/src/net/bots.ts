// Every client of one run, in a process of their own. Each answers each message that it gets with one input.
import { setTimeout as sleep } from 'node:timers/promises';
import { LoadBot, pairTicks, Replica } from '@portalspace/client';
import { clientFrames, PROTOCOL_VERSION, serverFrames, SOCKET_PATH, unwrapCounter } from '@portalspace/protocol';
import { openLightSocket } from './light-socket.ts';
import { type Answered, type Job, type Listening, nextMessage, type ServerKind, type Sighting } from './messages.ts';
import { createWalkers, degreesOf, RUN_METERS_PER_SECOND, steerWalker } from './workload.ts';

interface Client {
  /** Messages received and not yet answered. So a server that runs late still gets one input for each of its ticks. */
  owed: number;
  /** Of the latest snapshot, for our own clients. */
  tick: number;
  sendInput(): void;
}

const OWED_MAX = 3;
const JOINING_AT_ONCE = 50;
/** This many of our clients also read their snapshots, as a page does, and report where they would draw everyone. */
const OBSERVERS = 12;
const OBSERVING = { frames: 60, frameMs: 47 };
/** msgpack for a sequence number, a heading and buttons. */
const PLAIN_INPUT = [0x93, 0x11, 0xcc, 0xc8, 0x01];
const Colyseus = { joinRoom: 10, roomData: 13 };

const { kind, job, listening } = JSON.parse(process.argv[2]) as { kind: ServerKind; job: Job; listening: Listening };
const { scene, origin } = job;
const walkers = createWalkers(scene);
const observers: Replica[] = [];

async function joinPeer(): Promise<Client> {
  let path = '/';
  if (kind === 'colyseus') {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' };
    const response = await fetch(`http://127.0.0.1:${listening.port}/matchmake/joinById/${listening.roomId}`, request);
    const downlink = (await response.json()) as Record<string, string>;
    path = `/${downlink.processId}/${downlink.roomId}?sessionId=${downlink.sessionId}`;
  }
  const input = Uint8Array.from(kind === 'colyseus' ? [Colyseus.roomData, 0, ...PLAIN_INPUT] : PLAIN_INPUT);
  const client: Client = { owed: 0, tick: 0, sendInput: () => send(input) };
  const send = await openLightSocket(listening.port, path, (message, reply) => {
    if (kind === 'colyseus' && message[0] === Colyseus.joinRoom) reply(Uint8Array.of(Colyseus.joinRoom));
    else client.owed = Math.min(OWED_MAX, client.owed + 1);
  });
  return client;
}

async function joinPortalspace(index: number): Promise<Client> {
  const bot = new LoadBot();
  const walker = walkers[index];
  const observer = index < OBSERVERS ? new Replica({ predict: false }) : undefined;
  if (observer) observers.push(observer);
  const sendPaired = pairTicks((messages) => send(clientFrames.encode(messages)));
  const client: Client = {
    owed: 0,
    tick: 0,
    sendInput() {
      walker.x = bot.position!.x - origin.x;
      walker.y = bot.position!.y - origin.y;
      steerWalker(walker, scene, bot.snapshots);
      bot.inputs.set({
        forward: walker.metersPerSecond / RUN_METERS_PER_SECOND,
        heading: degreesOf(walker.heading),
        run: true,
      });
      sendPaired([bot.step()]);
    },
  };
  const send = await openLightSocket(listening.port, `/${SOCKET_PATH}`, (frame) => {
    const decoded = serverFrames.decode(frame);
    if (!decoded.ok) throw new Error(decoded.message);
    for (const message of decoded.messages) {
      if (message.type === 'goodbye') throw new Error(`A bot was disconnected: ${message.message}`);
      if (message.type === 'keyframe') client.tick = message.tick;
      if (message.type === 'snapshot') client.tick = unwrapCounter(message.tick, client.tick);
      observer?.receive(message, performance.now());
    }
    bot.receive(decoded.messages);
    if (bot.position) client.owed = Math.min(OWED_MAX, client.owed + 1);
  });
  send(
    clientFrames.encode([
      {
        type: 'hello',
        version: PROTOCOL_VERSION,
        name: `bot-${listening.port}-${index}`,
        invite: undefined,
        token: undefined,
        loads: undefined,
        world: undefined,
      },
    ]),
  );
  while (!bot.position) await sleep(10);
  return client;
}

/** Spreads the inputs evenly over each tick, as those of real players are. */
function startSending(clients: readonly Client[]): void {
  const startMs = performance.now();
  let turn = 0;
  setInterval(() => {
    const due = Math.floor(((performance.now() - startMs) * 30 * scene.players) / 1000);
    for (turn = Math.max(turn, due - OWED_MAX * scene.players); turn < due; turn++) {
      const client = clients[turn % scene.players];
      if (!client?.owed) continue;
      client.owed--;
      client.sendInput();
    }
  }, 1);
}

function reportAnswers(clients: readonly Client[]): void {
  let reported = 0;
  setInterval(() => {
    const answeredTick = clients.reduce((least, { tick, owed }) => Math.min(least, tick - owed), Infinity);
    if (answeredTick > reported) process.send!({ answeredTick } satisfies Answered);
    reported = answeredTick;
  }, 2);
}

async function observe(): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  for (let frame = 0; frame < OBSERVING.frames; frame++) {
    await sleep(OBSERVING.frameMs);
    for (const observer of observers) {
      const nowMs = performance.now();
      observer.show(nowMs);
      const tick = observer.viewTickAt(nowMs);
      for (const {
        id,
        position: { x, y, z },
      } of observer.entities.values())
        sightings.push([tick, id, x, y, z, observer.me!.id]);
    }
  }
  return sightings;
}

process.on('disconnect', () => process.exit(0));
const clients: Client[] = [];
startSending(clients);
while (clients.length < scene.players) {
  const batch = Array.from(
    { length: Math.min(JOINING_AT_ONCE, scene.players - clients.length) },
    (_, i) => clients.length + i,
  );
  clients.push(...(await Promise.all(batch.map(kind === 'portalspace' ? joinPortalspace : joinPeer))));
}
if (job.lockstep) reportAnswers(clients);
process.send!({});
await nextMessage(process);
process.send!(await observe());
