import { definePlugin, type Player, type PluginContext, type Scope } from 'portalspace';
import { type Behaviour, Behaviours } from '../behaviours/api.ts';
import { Stories } from '../stories/api.ts';
import { Npcs } from './api.ts';

const NOTICE_METERS = 5;
/** Beyond its radius. A crowd may keep it so far from its stop. */
const SLACK_METERS = 1.5;

/** Starts an npc's behaviours anew, with these before its own. */
type Direct = (owner: PluginContext, behaviours: readonly Behaviour[]) => void;

/** People to talk to. */
export default definePlugin({
  name: 'npcs',
  apiVersion: 1,
  optionalDependencies: ['behaviours', 'stories'],
  setup(ctx) {
    const behaviours = ctx.services.find(Behaviours);
    const stories = ctx.services.find(Stories);
    const directors = new WeakMap<object, Direct>();

    ctx.services.provide(Npcs, {
      direct(owner, npc, given) {
        const direct = directors.get(npc);
        if (!direct)
          throw new TypeError('Npcs.direct takes an entity of the archetype npc. For any other, use Behaviours.start.');
        if (npc.exists) direct(owner, given);
      },
    });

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

        const post = [{ hour: 0, at: { ...npc.position, heading: npc.heading } }];
        let current: Scope | undefined;

        function live(owner: PluginContext, given: readonly Behaviour[], routine: Behaviour): Scope {
          const life = owner.scope();
          const talk: Behaviour = () => () => conversations > 0;
          const stroll: Behaviour = { do: 'wander', radius, pauseSeconds: 10, speed: 0.45 };
          const list = [talk, ...given, routine, stroll, { do: 'idle', notice: NOTICE_METERS } as const];
          behaviours?.start(life, npc, list, { opensDoors: true });
          const before = current;
          current = life;
          before?.dispose();
          return life;
        }

        if (radius > 0 || stops.length > 0) live(scope, [], { do: 'routine', stops });
        const walkBack: Behaviour = {
          do: 'routine',
          stops: stops.length > 0 ? stops : post,
          leash: radius + SLACK_METERS,
        };
        directors.set(npc, (owner, given) => {
          const life = live(owner, given, walkBack);
          life.onDispose(() => {
            if (current !== life) return;
            current = undefined;
            if (!scope.signal.aborted) live(scope, [], walkBack);
          });
        });
        scope.onDispose(() => current?.dispose());
      },
    });
  },
});
