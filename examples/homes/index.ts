import { definePlugin, type Place, type Player } from 'portalspace';

async function travel(player: Player, to: Place): Promise<void> {
  const outcome = await player.teleport(to);
  if (outcome === 'unreachable') player.tell('There is nowhere to stand there.');
}

export default definePlugin({
  name: 'homes',
  apiVersion: 1,
  setup(ctx) {
    ctx.commands.add('sethome', {
      help: 'Make this spot your home',
      run({ player }) {
        ctx.storage.forPlayer(player).set('home', { ...player.position, heading: player.heading });
        player.tell('This is your home now.');
      },
    });

    ctx.commands.add('home', {
      help: 'Go home',
      async run({ player }) {
        const home = ctx.storage.forPlayer(player).get<Place>('home');
        if (home) await travel(player, home);
        else player.tell('You have no home yet. Type /sethome where you want it.');
      },
    });

    ctx.commands.add('warp', {
      help: 'Go to a place',
      args: { to: 'place' },
      run: ({ player, args }) => travel(player, args.to),
    });
  },
});
