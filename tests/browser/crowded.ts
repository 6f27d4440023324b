// A plugin that adds to the island's own HUD what a busy game would.
import { definePlugin } from 'portalspace';

export default definePlugin({
  name: 'crowded',
  apiVersion: 1,
  setup(ctx) {
    ctx.players.each((player, scope) => {
      const { x, y } = player.position;
      const rows = ['Ada', 'Bea', 'Cy'].map((text, i) => ({ text, value: String(9 - i) }));
      scope.ui.show(player, 'scores', { type: 'list', title: 'Scores', rows, corner: 'top-left' });
      scope.ui.show(player, 'news', { type: 'text', text: 'Your pack is full.', corner: 'top' });
      scope.ui.show(player, 'home', { type: 'marker', at: { x, y: y - 30 }, label: 'Home' });
      scope.ui.show(player, 'mill', { type: 'marker', at: { x: x + 30, y: y + 20 }, label: 'The old mill' });
      const at = { x: x + 1.2, y: y + 1.2 };
      const bard = scope.entities.spawn({ model: 'bundled:villager', name: 'Bard', at, prompt: 'Talk to the bard' });
      const text = Array.from({ length: 40 }, (_, i) => `Verse ${i + 1} of a ballad that goes on and on.`).join('\n');
      const choices = Array.from({ length: 20 }, (_, i) => `Answer ${i + 1}`);
      scope.entities.onUse(bard, async (user) =>
        user.tell(`${await scope.ui.ask(user, { title: 'Bard', text, choices })}`),
      );
    });
    ctx.commands.add('chatter', {
      help: 'Fills the chat',
      run({ player }) {
        for (let i = 1; i <= 6; i++) player.tell(`Line ${i}, which is long enough to wrap on a phone.`);
      },
    });
  },
});
