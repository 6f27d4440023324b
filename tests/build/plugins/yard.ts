import { definePlugin } from 'portalspace';

export default definePlugin({
  name: 'yard',
  apiVersion: 1,
  setup(ctx) {
    ctx.archetypes.add('shrine', {
      props: { wish: { type: 'choice', of: ['rain', 'sun'] }, gifts: { type: 'list', of: 'text', default: [] } },
      traits: ({ wish }) => ({ model: 'bundled:signpost', name: `Shrine of ${wish}` }),
    });
    ctx.commands.add('walk', {
      help: 'Send someone from one place to another',
      args: { from: 'place', to: 'place' },
      async run({ player, args }) {
        const walker = ctx.entities.spawn({ model: 'bundled:villager', at: args.from });
        player.tell(`Walk: ${await walker.walkTo(args.to, { run: true, speed: 10 })}`);
      },
    });
  },
});
