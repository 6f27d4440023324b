import { defineData, definePlugin } from 'portalspace';

const KEPT = defineData<string>('keepsakes.kept');

export default definePlugin({
  name: 'keepsakes',
  apiVersion: 1,
  setup(ctx) {
    ctx.commands.add('keep', {
      help: 'Store a text for everyone and for you, and leave a cairn that knows it',
      run({ player, text }) {
        ctx.storage.set('kept', { text, by: [player.name] });
        ctx.storage.forPlayer(player).set('kept', text);
        const cairn = ctx.entities.spawn({
          key: 'cairn',
          model: 'bundled:villager',
          at: player.position,
          tags: ['cairn'],
        });
        cairn.data.set(KEPT, text);
      },
    });
    ctx.commands.add('recall', {
      help: 'Show what was kept',
      run({ player }) {
        const cairns = ctx.entities
          .find({ kind: 'spawned', tag: 'cairn' })
          .map(({ position, data }) => ({ cell: position.cell, kept: data.get(KEPT) }));
        const [everyone, yours] = [ctx.storage, ctx.storage.forPlayer(player)].map((values) => values.get('kept'));
        player.tell(JSON.stringify({ everyone, yours, cairns }));
      },
    });
  },
});
