import { definePlugin, distance, type Player, type PluginContext, type Scope, type SpawnedEntity } from 'portalspace';
import { Definitions } from '../common/definitions.ts';
import { Stories } from './api.ts';
import { standardFunctions } from './functions.ts';
import { type Book, report, shelve } from './library.ts';
import type { Memory } from './memory.ts';
import type { Turn } from './teller.ts';

const EARSHOT_METERS = 7;
const CHOICES_MAX = 32;
const FAREWELL = 'Goodbye';

/** What a turn gave and took is saved in the same tick as the story's memory of it, so neither happens without the other. */
async function converse(
  scope: PluginContext,
  { teller, owner }: Book,
  player: Player,
  { name, knot, title }: { name: string; knot: string | undefined; title: string | undefined },
): Promise<void> {
  const saved = scope.storage.forPlayer(player);
  function keep(turn: Turn): Turn {
    saved.set(name, turn.memory);
    if (turn.error) report(owner, `The story ${name} failed: ${turn.error}`);
    return turn;
  }
  let turn = keep(teller.begin(player, saved.get<Memory>(name), scope.random.integer(0, 99), knot));
  while (turn.choices.length > 0) {
    const choices = turn.choices.slice(0, CHOICES_MAX);
    const choice = await scope.ui.ask(player, { title, text: turn.text, choices });
    if (choice === undefined) return;
    turn = await scope.inTick(() => keep(teller.choose(player, turn, choices.indexOf(choice))));
  }
  if (turn.text) await scope.ui.ask(player, { title, text: turn.text, choices: [FAREWELL] });
}

/** Dialogue in Ink. */
export default definePlugin({
  name: 'stories',
  apiVersion: 1,
  optionalDependencies: ['inventory', 'quests', 'combat', 'switches'],
  setup(ctx) {
    const books = new Definitions<Book>();
    const standard = standardFunctions(ctx);
    const talks = new Map<Player, Scope>();

    async function talk(player: Player, story: string, speaker?: SpawnedEntity): Promise<void> {
      const [, given, knot] = /^(.*?)(?:\.ink)?(?:\.(.+))?$/is.exec(story.trim())!;
      const name = given.toLowerCase();
      const book = books.require(name, 'story');
      // Two conversations at once could each hand over what the story means to give once.
      talks.get(player)?.dispose();
      const scope = ctx.scope();
      const { signal } = scope;
      talks.set(player, scope);
      scope.time.every(0.5, () => {
        if (speaker && (!speaker.exists || distance(speaker.position, player.position) > EARSHOT_METERS))
          scope.dispose();
      });
      try {
        await converse(scope, book, player, { name, knot, title: speaker?.name });
      } catch (error) {
        if (!signal.aborted) throw error;
      } finally {
        if (talks.get(player) === scope) talks.delete(player);
        scope.dispose();
      }
    }

    ctx.events.on('playerLeft', (player) => talks.get(player)?.dispose());
    ctx.services.provide(Stories, {
      load: (owner, folder, functions) => shelve(books, owner, folder, { ...standard, ...functions }),
      talk,
    });
  },
});
