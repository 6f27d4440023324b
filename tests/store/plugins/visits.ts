import { definePlugin } from 'portalspace';

export default definePlugin({
  name: 'visits',
  apiVersion: 1,
  setup(ctx) {
    ctx.commands.add('visits', {
      help: "Count everyone's calls, and your own",
      async run({ player }) {
        const counts = [ctx.storage, ctx.storage.forPlayer(player)].map((values) => {
          const visits = Number(values.get('visits') ?? 0) + 1;
          values.set('visits', visits);
          return visits;
        });
        await ctx.storage.flush();
        player.tell(`visit ${counts[0]}, your ${counts[1]}`);
      },
    });
  },
});
