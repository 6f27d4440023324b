// Emotes are ACE's scripts. An emote is a list of actions, and an action that asks something leads on to another emote.
import type { Row, TableReader } from '@portalspace/ace';

export const Category = {
  vendor: 2,
  use: 7,
  generated: 9,
  questSuccess: 12,
  questFailure: 13,
  testSuccess: 22,
  testFailure: 23,
  eventSuccess: 27,
  eventFailure: 28,
  testNoQuality: 29,
  questNoFellow: 30,
  testNoFellow: 31,
  gotoSet: 32,
  fellowsFailure: 34,
  titlesSuccess: 35,
  titlesFailure: 36,
} as const;

/** The types of action that bear on what a player hears and sees. A quest may be the player's or the speaker's own. */
const ACTIONS = {
  say: [1, 8, 10, 13, 17, 18, 68],
  askYesOrNo: [75],
  goto: [67],
  generate: [72],
  isEventOn: [51],
  hasQuest: [21, 80],
  hasSolves: [30, 82],
  hasBits: [102, 104],
  lacksBits: [103, 105],
  tryQuest: [20, 79],
  solveQuest: [22, 33, 81, 85],
  eraseQuest: [31, 83],
  setSolves: [70, 86],
  setBits: [106, 108],
  hasFellowsQuest: [58, 60],
  hasFellows: [59],
  hasTitles: [71],
  hasRoom: [89],
  hasWholeNumber: [36],
  hasOtherNumber: [37, 114],
  hasFlagOrText: [35, 38],
  hasAttribute: [39, 40, 41, 42],
  hasSkill: [43, 44],
  /** Training, an item or a full list of contracts. */
  hasEarned: [45, 46, 76, 121],
} as const;

export interface Action {
  kind: keyof typeof ACTIONS;
  order: number;
  /** What is said, or the name of a quest, which is also the label of the emotes that it leads to. */
  message: string;
  /** What it asks for. */
  stat?: number;
  amount?: number;
  min?: number;
  max?: number;
}

export interface Emote {
  category: number;
  /** In lower case. */
  label: string;
  /** The upper end of its share of the range from 0 to 1, among those of its category and label. */
  probability: number;
  actions: Action[];
}

const CATEGORIES = new Set<number>(Object.values(Category));
const KINDS = new Map<number, Action['kind']>(
  Object.entries(ACTIONS).flatMap(([kind, types]) => types.map((type) => [type, kind as Action['kind']])),
);
const VENDOR_OPENS = 1;

function readAction(row: Row, kind: Action['kind']): Action {
  const order = row.optional('order') ?? 0;
  const message = row.text(kind === 'askYesOrNo' ? 'test_string' : 'message');
  if (kind === 'say') return { kind, order, message };
  const [min, max] = ['min', 'max'].map(
    (end) => row.optional(end) ?? row.optional(`${end}_64`) ?? row.optional(`${end}_dbl`),
  );
  return { kind, order, message, stat: row.optional('stat'), amount: row.optional('amount'), min, max };
}

/** The readers that give weenies those of their emotes which can follow from being used or generated. */
export function emoteTables(weenies: ReadonlyMap<number, { emotes?: Emote[] }>): [string, TableReader][] {
  const byId = new Map<number | undefined, Emote>();
  let last: Emote | undefined;

  const emotes: TableReader = {
    insert(row) {
      const weenie = weenies.get(row.id('object_id'));
      const category = row.number('category');
      last = undefined;
      byId.delete(row.optional('id'));
      if (!weenie || !CATEGORIES.has(category)) return;
      if (category === Category.vendor && row.optional('vendor_type') !== VENDOR_OPENS) return;
      const label = row.text('quest').toLowerCase();
      last = { category, label, probability: row.optional('probability') ?? 1, actions: [] };
      (weenie.emotes ??= []).push(last);
      byId.set(row.optional('id'), last);
    },
  };
  const actions: TableReader = {
    insert(row) {
      const emote = row.isComputed('emote_id') ? last : byId.get(row.number('emote_id'));
      const kind = KINDS.get(row.number('type'));
      if (kind) emote?.actions.push(readAction(row, kind));
    },
  };
  return [
    ['weenie_properties_emote', emotes],
    ['weenie_properties_emote_action', actions],
  ];
}
