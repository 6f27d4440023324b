import type { Player } from 'portalspace';
import { expect, test } from 'vitest';
import { model, startProbe } from './support.ts';

const run = () => undefined;

/** What the types would refuse, from an author whose editor does not check them. */
const MISTAKES: [string, (ctx: any, player: Player) => unknown][] = [
  ['/ban: there is no "permissions"', (ctx) => ctx.commands.add('ban', { help: '', permissions: 'admin', run })],
  ['"string" is not a type of field', (ctx) => ctx.commands.add('say', { help: '', args: { text: 'string' }, run })],
  ['The archetype post: there is no "model"', (ctx) => ctx.archetypes.add('post', { model })],
  ['GET /scores: there is no "open"', (ctx) => ctx.http.add('GET /scores', { open: true, run })],
  ['A path is matched exactly', (ctx) => ctx.http.add('GET /scores/:name', { run })],
  ['place.x: an entity has none. Give its position', (ctx, player) => ctx.entities.spawn({ model, at: player })],
  ['find.near.x: an entity has none', (ctx, player) => ctx.entities.find({ near: player })],
  ['imported from portalspace/plugins', (ctx) => ctx.services.get(undefined)],
];

test('an ordinary mistake throws where it is made, and says what to write', async () => {
  const { ctx, join } = await startProbe();
  const [, ada] = await join('Ada');
  for (const [message, mistake] of MISTAKES) expect(() => mistake(ctx, ada)).toThrow(message);
});
