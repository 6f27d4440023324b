import { destinationsOf, findDestination } from './destinations.ts';
import { send } from './journey.ts';
import type { Context } from './settings.ts';

export function addTeleport(ctx: Context): void {
  ctx.commands.add('tp', {
    help: 'Go to a place, a bookmark, a player or any coordinates',
    args: { place: 'text' },
    permission: ctx.settings.teleport,
    suggest: (player) => destinationsOf(ctx, player).keys(),
    async run({ player, args }) {
      const found = findDestination(ctx, player, args.place);
      if (found) await send(player, found.place);
    },
  });
}
