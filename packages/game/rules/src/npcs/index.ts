import { definePlugin, type Player } from 'portalspace';
import { Behaviours } from '../behaviours/api.ts';
import { Stories } from '../stories/api.ts';

const NOTICE_METERS = 5;

/** People to talk to. */
export default definePlugin({
  name: 'npcs',
  apiVersion: 1,
  optionalDependencies: ['behaviours', 'stories'],
  setup(ctx) {
    const behaviours = ctx.services.find(Behaviours);
    const stories = ctx.services.find(Stories);

    ctx.archetypes.add('npc', {
      props: {
        story: {
          type: 'text',
          names: 'story',
          optional: true,
          help: 'An Ink story, such as mayor, or one of its knots, such as mayor.rumours',
        },
        text: { type: 'text', optional: true, help: 'What it says if it has no story' },
        radius: { type: 'number', min: 0, max: 100, default: 0, help: 'How many metres it strolls' },
        routine: {
          type: 'list',
          of: { type: 'group', of: { hour: { type: 'number', min: 0, max: 24 }, at: 'place' } },
          optional: true,
          help: 'Where it goes at each hour of the day',
        },
      },
      traits: { model: 'bundled:villager', plate: { color: '#bfe8b0' }, tags: ['npc'] },
      setup(npc, scope) {
        const { text, radius, routine: stops = [] } = npc.props;
        const { name } = npc;
        let conversations = 0;

        async function answer(player: Player): Promise<unknown> {
          const { story } = npc.props;
          if (story && stories) return stories.talk(player, story, npc);
          return scope.ui.ask(player, { title: name, text: text || 'Good day.', choices: ['Goodbye'] });
        }

        npc.set({ prompt: npc.traits.prompt ?? (name ? `Talk to ${name}` : 'Talk') });
        scope.entities.onUse(npc, async (player) => {
          npc.face(player.position);
          if (conversations++ === 0) npc.animate('wave');
          await answer(player).finally(() => conversations--);
        });
        if (radius === 0 && stops.length === 0) return;
        behaviours?.start(
          scope,
          npc,
          [
            () => () => conversations > 0,
            { do: 'routine', stops },
            { do: 'wander', radius, pauseSeconds: 10, speed: 0.45 },
            { do: 'idle', notice: NOTICE_METERS },
          ],
          { opensDoors: true },
        );
      },
    });
  },
});
