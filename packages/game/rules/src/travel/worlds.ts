import { listNames, matchNames } from './names.ts';
import type { Context } from './settings.ts';

/** `/world`, in a game that has more than one. */
export function addWorlds(ctx: Context): void {
  const { worlds } = ctx;
  const running = (): string[] => worlds.list().map(({ id }) => id);
  const all = (): string[] => [...new Set([...running(), ...worlds.templates])];
  if (all().length < 2) return;
  ctx.commands.add('world', {
    help: 'Go to another world, or to a new instance of a template',
    args: { world: { type: 'text', optional: true } },
    permission: ctx.settings.teleport,
    suggest: all,
    async run({ player, args: { world = '' } }) {
      const found = world === '' ? [] : matchNames(world, all());
      if (found.length !== 1)
        return player.tell(`You are in ${ctx.world.id}. Which world? ${listNames(found.length > 0 ? found : all())}.`);
      const { id } = running().includes(found[0]) ? { id: found[0] } : await worlds.open(found[0]);
      if ((await player.travel(id)) !== 'arrived') player.tell(`You could not go to ${id}.`);
    },
  });
}
