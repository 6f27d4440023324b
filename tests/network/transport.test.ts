import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { SOURCES } from '@portalspace/catalog';
import { openSession, type Transport } from '@portalspace/client';
import { clientFrames, PROTOCOL_VERSION, serverFrames } from '@portalspace/protocol';
import type { Connection } from '@portalspace/runtime';
import { NO_ROTATION } from '@portalspace/space';
import { expect, onTestFinished, test } from 'vitest';
import { Network } from './harness.ts';

const ADDRESS = 'http://world.invalid/';
const LEAVING = 'leaving';
const SPAWN = { x: 1000, y: 1000, z: 0, cell: 1 };
const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 20_000 });

/** A real runtime on a real timer, which is reached through message ports alone. */
function startWorld() {
  const network = new Network(1);
  const { runtime } = network;
  const timer = setInterval(() => runtime.tick(), 1000 / 30);
  const ports: MessagePort[] = [];
  const fetched: string[] = [];
  onTestFinished(() => {
    clearInterval(timer);
    for (const port of ports) port.close();
  });

  async function greet(port: MessagePort, name: string) {
    const link = {
      send: (messages) => port.postMessage(Uint8Array.from(serverFrames.encode(messages))),
      close(code, message) {
        link.send([{ type: 'goodbye', code, message }]);
        port.close();
      },
    };
    if (name === 'Nobody') return link.close('bad_name', 'Choose another name.');
    const identity = { key: name, name, model: 'bundled:villager', role: 'player' as const, can: () => true };
    const joined = await runtime.join(identity, link);
    if (!joined.ok) throw new Error(joined.code);
    const { entityId } = joined.value;
    const world = {
      name: 'Ports',
      spawn: SPAWN,
      revision: 'a',
      bundledRevision: 'b',
      bundledModels: [],
      source: { type: 'flat' },
    };
    joined.value.post({ type: 'welcome', version: PROTOCOL_VERSION, entityId, token: name, epochSeconds: 0, world });
    return joined.value;
  }

  function accept(port: MessagePort) {
    let connection: Connection | undefined;
    let ending: 'left' | 'dropped' = 'dropped';
    ports.push(port);
    port.on('close', () => connection?.end(ending));
    port.on('message', (frame) => {
      if (frame === LEAVING) return void (ending = 'left');
      for (const message of (clientFrames.decode(frame) as { messages: any[] }).messages) {
        if (message.type === 'hello') void greet(port, message.name).then((joined) => (connection = joined));
        else connection!.receive(message);
      }
    });
  }

  const transport: Transport = {
    async open(_, listener) {
      const { port1: port, port2 } = new MessageChannel();
      accept(port2);
      port.on('message', listener.onFrame).on('close', listener.onClose);
      setImmediate(listener.onOpen);
      return {
        send: (frame) => port.postMessage(Uint8Array.from(frame)),
        async leave() {
          port.postMessage(LEAVING);
          port.close();
        },
        drop: () => port.close(),
      };
    },
    async fetch(url) {
      fetched.push(url);
      return new Response(null, { status: 404 });
    },
  };

  async function join(name: string, options = {}) {
    const session = await openSession(ADDRESS, { name, transport, predict: false, reconnect: true, ...options });
    onTestFinished(() => session.close());
    return session;
  }
  return { network, ports, fetched, join };
}

test('two sessions walk, talk, resume and leave over message ports', async () => {
  const { network, ports, join } = startWorld();
  const [ada, bob] = [await join('Ada'), await join('Bob')];
  const { id } = ada.me!;
  const heard: string[] = [];
  bob.on('chat', ({ from, text }) => heard.push(`${from}: ${text}`));
  ada.setInput({ forward: 1, heading: 90, run: true });
  await eventually(() => bob.entities.get(id)?.position.x).toBeGreaterThan(SPAWN.x + 1);

  const resumed = new Promise((resolve) => ada.on('reconnected', resolve));
  ports[0].close();
  ada.on('reconnecting', () => ada.say('Back again'));
  await resumed;
  expect(ada.me!.id).toBe(id);
  await eventually(() => heard).toContain('Ada: Back again');

  await ada.close();
  await eventually(() => bob.entities.has(id)).toBe(false);
  expect(network.runtime.status.players).toBe(1);
});

test("a refusal comes through with the server's code", async () => {
  await expect(startWorld().join('Nobody')).rejects.toMatchObject({ code: 'bad_name' });
});

test("a session downloads with its transport's fetch, and its world stays plain data", async () => {
  const { network, fetched, join } = startWorld();
  const ada = await join('Ada', { sources: SOURCES });
  const appearance = {
    name: '',
    model: 'plugin:yard/crate.glb#c0ffee',
    rotation: NO_ROTATION,
    scale: 1,
    look: { solid: {} },
  };
  network.runtime.inbox.push({ type: 'restyle', id: network.spawn(SPAWN), appearance });
  await eventually(() => fetched[0]).toContain(`${ADDRESS}assets/`);
  expect(structuredClone(ada.world).name).toBe('Ports');
});
