import { expect, test } from 'vitest';
import { errorsIn, startProbe } from '../plugins/support.ts';

test('a channel is heard by the group of the speaker alone, and never falls back to everyone', async () => {
  const { world, ctx, join } = await startProbe();
  const teams = new Map(Object.entries({ Ada: 'red', Bob: 'red', Cy: 'blue' }));
  const team = ctx.chat.addChannel('team', { label: 'Team', color: '#0f0', groupOf: ({ name }) => teams.get(name) });
  const [[ada], [bob], [cy], [di]] = [await join('Ada'), await join('Bob'), await join('Cy'), await join('Di')];
  await world.tick(6);
  expect([ada.channels, di.channels]).toEqual([[{ name: 'team', label: 'Team', color: 0x00ff00 }], []]);

  ada.say('/left flank', { channel: 'team' });
  di.say('let me in', { channel: 'team' });
  await world.tick();
  team.tell('Your flag is gone', { group: 'blue', from: 'Referee' });
  await world.tick();
  expect(bob.chat).toEqual([{ from: 'Ada', text: '/left flank', color: 0x00ff00, channel: 'team' }]);
  expect(cy.chat).toEqual([{ from: 'Referee', text: 'Your flag is gone', color: 0x00ff00, channel: 'team' }]);
  expect(di.messages).toEqual(['You are not in that channel, so nobody heard that.']);

  team.remove();
  ada.say('still there?', { channel: 'team' });
  await world.tick(6);
  expect([bob.chat.length, cy.chat.length, ada.channels]).toEqual([1, 1, []]);
  expect(errorsIn(world)).toEqual([]);
});

test('plugins give lines a sender and a colour', async () => {
  const { world, ctx, join } = await startProbe();
  const [ada, handle] = await join('Ada');
  ctx.events.on('chat', (line) => Object.assign(line, { from: `[Red] ${line.from}`, color: '#f00' }));
  ctx.players.tell('Ten seconds', { from: 'Referee', color: '#ff0' });
  ['one', 'two'].forEach(handle.tell as never);
  await world.tick();
  ada.say('hello');
  await world.tick();
  expect(ada.chat).toStrictEqual([
    { from: 'Referee', text: 'Ten seconds', color: 0xffff00 },
    { from: '', text: 'one' },
    { from: '', text: 'two' },
    { from: '[Red] Ada', text: 'hello', color: 0xff0000 },
  ]);
  expect(() => handle.tell('x', { color: 'red' })).toThrow('tell.color');
});
