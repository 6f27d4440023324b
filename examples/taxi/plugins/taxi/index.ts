import { definePlugin } from 'portalspace';
import { giveCab } from './cab.ts';
import { runDriver } from './driver.ts';
import { showScoreboard } from './hud.ts';
import type { Shift } from './shift.ts';
import { Stands } from './stands.ts';

export default definePlugin({
  name: 'taxi',
  apiVersion: 1,
  dependencies: ['vehicles'],
  settings: {
    pace: { type: 'number', min: 1, default: 6, help: 'Metres a second that the first fare of a chain expects' },
  },
  async setup(ctx) {
    const town = (await ctx.world.towns(ctx.world.spawn)).at(0);
    if (!town) throw new Error('A taxi needs a planet with a town within 10 km of its spawn point. Try another seed.');
    const { roads, lanes, doors } = await ctx.world.streets(town.position, town.radius);
    const inTown = lanes.filter(({ road }) => roads.some(({ id, kind }) => id === road && kind !== 'highway'));
    const stands = new Stands(ctx, doors);
    /** By player's id. */
    const { shifts } = ctx.keep('game', { shifts: new Map<number, Shift>() });
    const tows = new Map<number, () => void>();

    // The visit owns the taxi and its passenger, so there is nothing to tidy up when a player leaves.
    ctx.players.each((player, visit) => {
      const shift = shifts.get(player.id) ?? { chain: 0 };
      const { cab, tow } = giveCab(visit, player, inTown);
      shifts.set(player.id, shift);
      tows.set(player.id, tow);
      runDriver(visit, { player, cab, shift }, stands);
    });
    ctx.events.on('playerLeft', ({ id }) => {
      shifts.delete(id);
      tows.delete(id);
    });
    ctx.actions.add('tow', { key: 'KeyT', label: 'Tow to a street', run: ({ player }) => tows.get(player.id)?.() });
    ctx.time.every(1, () => showScoreboard(ctx, shifts));
  },
});
