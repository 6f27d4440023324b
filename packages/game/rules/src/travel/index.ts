import { definePlugin } from 'portalspace';
import { addBookmarks, pinsOf } from './bookmarks.ts';
import { addWorlds } from './worlds.ts';
import { addLocation } from './location.ts';
import { settings } from './settings.ts';
import { addSummon } from './summon.ts';
import { addTeleport } from './teleport.ts';
import { addTimeOfDay } from './time-of-day.ts';

/** Finding your way: /loc, /tp, /world, /summon, bookmarks and /time, and what the world map shows and offers. */
export default definePlugin({
  name: 'travel',
  apiVersion: 1,
  settings,
  setup(ctx) {
    addLocation(ctx);
    addTeleport(ctx);
    addWorlds(ctx);
    addBookmarks(ctx);
    addSummon(ctx);
    addTimeOfDay(ctx);
    ctx.events.on('mapViewed', (view) => {
      const { viewer } = view;
      const { seePlayers, teleport } = ctx.settings;
      if (seePlayers !== 'player' && !viewer?.can(seePlayers)) view.players = [];
      if (viewer?.can(teleport)) view.travelCommand = '/tp';
      if (viewer) view.pins.push(...pinsOf(ctx, viewer));
    });
  },
});
