import { definePlugin } from 'portalspace';

export default definePlugin({
  name: 'crown',
  apiVersion: 1,
  setup(ctx) {
    const crown = ctx.entities.spawn({
      model: 'bundled:crown',
      at: { x: 2, y: 10 },
      scale: 4,
      prompt: 'Take the crown',
    });
    ctx.ui.show('everyone', 'goal', { type: 'marker', at: crown, label: 'Crown' });

    ctx.entities.onUse(crown, (player) => {
      const saved = ctx.storage.forPlayer(player);
      const score = (saved.get<number>('score') ?? 0) + 1;
      saved.set('score', score);
      ctx.players.tell(`${player.name} has ${score}.`);
      crown.teleport({ x: ctx.random.integer(-30, 30), y: ctx.random.integer(-30, 30) });
    });
  },
});
