// Emotes are ACE's scripts. All that is kept of them is what someone says to a player who has done no quest.
import type { TableReader } from './sql/statements.ts';
import type { Weenie } from './weenies.ts';

interface Emote {
  category: number;
  /** The name by which another emote's action leads here. */
  label: string;
  actions: { type: number; message: string }[];
}

const Category = { vendor: 2, use: 7, questFailure: 13, testFailure: 23, eventFailure: 28, gotoSet: 32 } as const;
const CATEGORIES = new Set<number>(Object.values(Category));
const VENDOR_OPENS = 1;
/** Say, tell, and a message to the player alone. */
const SPEAKING = new Set([8, 10, 18]);
/** By action type, where a newcomer goes on: asking after a quest, a number or an event, and jumping. */
const LEADS_TO: Partial<Record<number, number>> = {
  21: Category.questFailure,
  30: Category.questFailure,
  36: Category.testFailure,
  51: Category.eventFailure,
  67: Category.gotoSet,
};
/** Emotes can lead to each other in a ring. */
const EMOTES_FOLLOWED_MAX = 32;

function speechOf(emotes: Emote[]): string {
  const lines: string[] = [];
  const followed = new Set<Emote>();
  function follow(emote: Emote | undefined): void {
    if (!emote || followed.has(emote) || followed.size === EMOTES_FOLLOWED_MAX) return;
    followed.add(emote);
    for (const { type, message } of emote.actions) {
      if (SPEAKING.has(type)) lines.push(message.trim());
      else follow(emotes.find(({ category, label }) => category === LEADS_TO[type] && label === message));
    }
  }
  follow(emotes.find(({ category }) => category === Category.use || category === Category.vendor));
  return lines.join('\n');
}

/** Call `endFile` after each file: it gives the weenies their `speech`, and forgets their emotes. */
export function createSpeechReader(weenies: Map<number, Weenie>): { tables: [string, TableReader][]; endFile(): void } {
  const byWeenie = new Map<Weenie, Emote[]>();
  const byId = new Map<number, Emote>();
  let last: Emote | undefined;

  const emotes: TableReader = {
    insert(row) {
      const weenie = weenies.get(row.id('object_id'));
      const category = row.number('category');
      last = undefined;
      if (!weenie || !CATEGORIES.has(category)) return;
      if (category === Category.vendor && row.optional('vendor_type') !== VENDOR_OPENS) return;
      last = { category, label: row.text('quest'), actions: [] };
      if (!byWeenie.get(weenie)?.push(last)) byWeenie.set(weenie, [last]);
      byId.set(row.optional('id') ?? 0, last);
    },
  };
  const actions: TableReader = {
    insert(row) {
      const emote = row.isComputed('emote_id') ? last : byId.get(row.number('emote_id'));
      const type = row.number('type');
      if (SPEAKING.has(type) || LEADS_TO[type]) emote?.actions.push({ type, message: row.text('message') });
    },
  };
  return {
    tables: [
      ['weenie_properties_emote', emotes],
      ['weenie_properties_emote_action', actions],
    ],
    endFile() {
      for (const [weenie, its] of byWeenie) weenie.speech = speechOf(its);
      byWeenie.clear();
      byId.clear();
      last = undefined;
    },
  };
}
