import { definePlugin, type Player, type Sound } from 'portalspace';
import { Died } from '../combat/api.ts';
import { Definitions, debounceToNextTick } from '../common/definitions.ts';
import { createAnnouncer, GOLD } from '../common/notices.ts';
import { createStaggeredTimer } from '../common/staggered-timer.ts';
import { Inventory, SheetWriting } from '../inventory/api.ts';
import { type Quest, QuestAdvanced, Quests } from './api.ts';
import { DONE, Journal } from './journal.ts';
import { createTracker } from './tracker.ts';

const REVIEW_SECONDS = 0.4;
const CHIME: Sound = { notes: 'G4 C5:2', noteSeconds: 0.09, volume: 0.35 };
const FANFARE: Sound = { notes: 'C5 C5 C5 G5:3 E5 G5:5', noteSeconds: 0.1, volume: 0.4 };

function checkQuest(id: string, { steps }: Quest): void {
  const ids = new Set(steps.map((step) => step.id));
  if (steps.length === 0 || ids.size < steps.length || ids.has(DONE))
    throw new TypeError(`The quest "${id}" needs steps, each with an id of its own that is not "${DONE}".`);
}

export default definePlugin({
  name: 'quests',
  apiVersion: 1,
  optionalDependencies: ['inventory'],
  setup(ctx) {
    const inventory = ctx.services.find(Inventory);
    const announce = createAnnouncer(ctx);
    const everyReview = createStaggeredTimer(REVIEW_SECONDS);
    const readers = new Map<Player, { journal: Journal; refresh(): void }>();
    const quests = new Definitions<Quest>(debounceToNextTick(ctx, () => readers.forEach(({ refresh }) => refresh())));

    ctx.players.each((player, scope) => {
      const journal = new Journal(scope, player, quests, inventory);
      const track = createTracker(scope, player);
      let stopReviewing: (() => void) | undefined;

      /** Only one who is on a quest has a timer. */
      function review(): void {
        journal.review();
        const entries = journal.entries();
        if (entries.length === 0) stopReviewing?.();
        stopReviewing = entries.length > 0 ? (stopReviewing ?? everyReview(scope, review)) : undefined;
        track(entries);
      }
      const refresh = debounceToNextTick(scope, review);
      readers.set(player, { journal, refresh });
      scope.onDispose(() => readers.delete(player));
      refresh();
    });

    function journalOf(player: Player): Journal {
      const reader = readers.get(player);
      if (!reader) throw new Error(`${player.name} is not in the world.`);
      return reader.journal;
    }

    ctx.events.on(QuestAdvanced, ({ player, quest, step }) => {
      const { title, steps } = quests.get(quest)!;
      readers.get(player)?.refresh();
      if (step === steps[0].id) return;
      ctx.ui.play(player, { type: 'sound', ...(step === DONE ? FANFARE : CHIME) });
      if (step !== DONE) return;
      announce(player, `Quest complete: ${title}`, GOLD);
      ctx.ui.play('everyone', {
        type: 'particles',
        at: player,
        color: GOLD,
        count: 60,
        speed: 2,
        rise: 3,
        gravity: 4,
        size: 0.1,
        seconds: 1.5,
      });
    });
    ctx.events.on(Died, ({ victim, party }) => {
      if (victim.kind !== 'spawned') return;
      for (const player of party) {
        readers.get(player)?.journal.countDefeat(victim.archetype);
        readers.get(player)?.refresh();
      }
    });
    ctx.events.on(SheetWriting, ({ player, lines }) => {
      const done = quests.names().filter((id) => journalOf(player).stepOf(id) === DONE);
      if (done.length > 0) lines.push(`Quests done: ${done.map((id) => quests.get(id)!.title).join(', ')}`);
    });

    ctx.services.provide(Quests, {
      define(owner, declared) {
        for (const [id, quest] of Object.entries(declared)) {
          checkQuest(id, quest);
          quests.add(owner, id, quest);
        }
      },
      stepOf: (player, quest) => journalOf(player).stepOf(quest),
      start: (player, quest) => journalOf(player).start(quest),
      advance: (player, quest) => journalOf(player).advance(quest),
      reset(player, quest) {
        journalOf(player).reset(quest);
        readers.get(player)?.refresh();
      },
    });
  },
});
