import { definePlugin, type Player, type SpawnedEntity } from 'portalspace';
import { Stories } from './api.ts';
import { Conversation } from './conversation.ts';
import { standardFunctions } from './functions.ts';
import { eraseLarge } from './large-values.ts';
import { Library } from './library.ts';

/** Dialogue in Ink. */
export default definePlugin({
  name: 'stories',
  apiVersion: 1,
  optionalDependencies: ['inventory', 'quests', 'combat', 'switches'],
  setup(ctx) {
    const library = new Library(ctx);
    const standard = standardFunctions(ctx);
    const conversations = new Map<Player, Conversation>();

    /** `mayor.rumours` is a knot of `mayor`, unless there is a `mayor.rumours.ink`. */
    function parse(address: string): { story: string; knot: string } {
      const parts = address.trim().split('.');
      const nameOf = (count: number): string => parts.slice(0, count).join('.').toLowerCase();
      const count = parts.findLastIndex((_, index) => library.stories.get(nameOf(index + 1))) + 1 || 1;
      const knot = parts.slice(count).join('.');
      return { story: nameOf(count), knot: knot.replace(/^ink(?:\.|$)/i, '') };
    }

    async function talk(player: Player, address: string, speaker?: SpawnedEntity): Promise<void> {
      const { story, knot } = parse(address);
      const loading = !library.stories.get(story) && library.loading;
      if (loading)
        return loading.then(() => ctx.inTick(() => (player.exists ? talk(player, address, speaker) : undefined)));
      library.stories.require(story, 'story');
      // Two conversations at once could each hand over what the story means to give once.
      conversations.get(player)?.leave();
      const conversation = new Conversation(ctx, library, player, { story, knot, speaker });
      conversations.set(player, conversation);
      await conversation
        .hold()
        .finally(() => conversations.get(player) === conversation && conversations.delete(player));
    }

    ctx.events.on('playerLeft', (player) => conversations.get(player)?.stop());
    ctx.commands.add('forget', {
      help: 'Make a story forget you, so that you can try it from the start',
      permission: 'admin',
      args: { story: { type: 'text', names: 'story' } },
      run({ player, args }) {
        const { story } = parse(args.story);
        conversations.get(player)?.stop();
        eraseLarge(ctx.storage.forPlayer(player), story);
        player.tell(`The story ${story} has forgotten you.`);
      },
    });
    ctx.services.provide(Stories, {
      load: (owner, folder, functions) => library.load(owner, folder, { ...standard, ...functions }),
      talk,
    });
  },
});
