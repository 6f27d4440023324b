import { accepts, events } from '@portalspace/protocol';
import type { PluginContext } from 'portalspace';
import { expect, test } from 'vitest';
import { Network } from '../network/harness.ts';
import { model, plugin } from './support.ts';

async function connectAda() {
  const network = new Network(1);
  let ctx!: PluginContext;
  await network.runtime.plugins.enable(plugin('probe', (given) => (ctx = given)));
  const ada = await network.join('Ada', { latencyMs: 150 });
  return { network, ctx, ada, player: ctx.players.all()[0] };
}

test("prediction knows a plugin's solid entity and a player's speed", async () => {
  const { network, ctx, ada, player } = await connectAda();
  ctx.entities.spawn({ model, at: '1010,1000', solid: { width: 1, depth: 8, height: 3 } });
  ctx.players.set(player, { speed: 2 });
  await network.run(30);
  ada.replica.inputs.set({ forward: 1, heading: 90 });
  await network.run(75);
  expect(player.position.x).toBeCloseTo(1009, 1);
  expect(ada.replica.prediction!.largestCorrectionMeters).toBeLessThan(0.01);
});

test('all that a plugin can show fits the protocol, however long its texts', async () => {
  const { network, ctx, ada, player } = await connectAda();
  const fits = new Map<string, boolean>();
  ada.onFrame = (messages) => {
    for (const message of messages)
      if (message.type === 'event') fits.set(message.name, accepts(events[message.name], message.data));
  };
  const text = '🙂x'.repeat(5000);
  const button = { label: text, icon: text, badge: text, hint: text };
  ctx.players.set(player, { plate: { text, bar: 7 }, prompt: text, particles: {}, sound: { notes: 'C8 B8' } });
  ctx.ui.show(player, 'a', { type: 'text', text });
  ctx.ui.show(player, 'b', { type: 'bar', label: text, value: 3, max: 0 });
  ctx.ui.show(player, 'c', { type: 'list', title: text, rows: [text, { text, value: text }] });
  ctx.ui.show(player, 'd', { type: 'marker', at: player, label: text });
  ctx.ui.show(player, 'e', { type: 'panel', title: text, sections: [{ text, cells: [button], buttons: [button] }] });
  const table = { type: 'table', title: text, columns: [text], rows: [[text]], empty: text } as const;
  ctx.ui.show(player, 'f', table);
  for (const type of ['row', 'column'] as const) ctx.ui.show(player, type, { type, title: text, items: [table] });
  ctx.ui.show(player, 'g', { type: 'label', at: player, text });
  ctx.ui.setView(player, { camera: { type: 'follow', heading: { min: -1, max: 9000, start: -2 } } });
  ctx.chat.addChannel('team', { label: text });
  void ctx.ui.ask(player, { title: text, text, choices: [text] });
  ctx.ui.play(player, { type: 'particles', at: player });
  ctx.ui.play(player, { type: 'sound', notes: 'C5 -' });
  ctx.ui.play(player, { type: 'floater', at: player, text });
  ctx.ui.play(player, { type: 'shake' });
  ctx.actions.add('wave', { key: 'KeyG', label: text, run() {} });
  ctx.commands.add('long', {
    help: text,
    args: { to: { type: 'choice', of: ['x'.repeat(300)], help: text } },
    run() {},
  });
  ada.connection.receive({ type: 'complete', text: '/long ' });
  player.animate('wave');
  player.tell(text);
  ctx.time.setHour(6);
  await network.run(5);
  ctx.ui.hide(player, 'a');
  await network.run(10);
  // These carry no plugin's prose.
  const others = [
    'builder',
    'built',
    'dressing',
    'image',
    'land',
    'materials',
    'renewed',
    'revised',
    'wardrobe',
    'works',
  ];
  const ofPlugins = Object.keys(events).filter((name) => !others.includes(name));
  expect(Object.fromEntries(fits)).toEqual(Object.fromEntries(ofPlugins.map((name) => [name, true])));
});
