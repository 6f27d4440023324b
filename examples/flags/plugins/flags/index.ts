import { definePlugin } from 'portalspace';
import { runLobby } from './lobby.ts';
import { runMatch } from './match.ts';

export default definePlugin({
  name: 'flags',
  apiVersion: 1,
  settings: {
    captures: { type: 'number', integer: true, min: 1, default: 3, help: 'That win a match' },
    minutes: { type: 'number', min: 0.1, default: 5, help: 'That a match lasts at most' },
  },
  // Each world runs its own copy of this: the lobby, and every instance of the arena.
  setup(ctx) {
    ctx.ui.setView('everyone', { fly: false, map: false, minimap: false });
    if (ctx.world.template === 'arena') runMatch(ctx, ctx.settings);
    else runLobby(ctx);
  },
});
