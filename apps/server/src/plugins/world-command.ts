import { definePlugin } from '@portalspace/sdk';

/** Builders must be able to reach every world, also one to which the game itself has no way yet. */
export const worldCommand = definePlugin({
  name: 'world-command',
  apiVersion: 1,
  setup(ctx) {
    const { worlds } = ctx;
    const ids = (): string[] => [...new Set([...worlds.list().map(({ id }) => id), ...worlds.templates])];
    ctx.commands.add('world', {
      help: 'List the worlds, or go to one. A template gives a new instance',
      args: { id: { type: 'text', optional: true } },
      permission: 'builder',
      suggest: ids,
      async run({ player, text }) {
        const typed = text.toLowerCase();
        if (!ids().includes(typed)) {
          const open = worlds.list().map(({ id, players }) => `${id} (${players})`);
          player.tell(`You are in ${ctx.world.id}. The open worlds, with their players, are ${open.join(', ')}.`);
          if (worlds.templates.length > 0) player.tell(`The templates are ${worlds.templates.join(', ')}.`);
          return;
        }
        const { id } = worlds.list().find((world) => world.id === typed) ?? (await worlds.open(typed));
        if ((await player.travel(id)) === 'unreachable') player.tell(`${id} cannot be entered now.`);
      },
    });
  },
});
