// What a weenie says to a newcomer: someone of level 1 who is alone, owns nothing and has done no quest.
import { type Action, Category, type Emote } from './emotes.ts';
import { bareName, type Events } from './events.ts';
import { type Weenie, WeenieType } from './weenies.ts';

/** Level, sex, not being a player killer, and heritage. A newcomer has no other whole numbers that are asked for. */
const NEWCOMER_NUMBERS: Partial<Record<number, number>> = { 25: 1, 113: 1, 134: 2, 188: 1 };
const NEWCOMER_ATTRIBUTE = 10;
const PLACEHOLDER = /%(?:CDtime|mxqt|[mtf]q[tmc]|[mt][nlth]|tf|[ns])/g;

/** How many times each quest has been solved, in the course of this talk. */
type Quests = Map<string, number>;

/** Where ACE rolls dice, the emote with the largest share is taken. */
function likeliest(emotes: Emote[]): Emote | undefined {
  const sorted = emotes.filter(({ probability }) => probability > 0).toSorted((a, b) => a.probability - b.probability);
  const shares = sorted.map(
    ({ probability }, i) => Math.min(1, probability) - Math.min(1, sorted[i - 1]?.probability ?? 0),
  );
  const largest = Math.max(...shares);
  return sorted.find((_, i) => shares[i] > largest - 0.001);
}

/** Does what an action does to quests, and returns the categories that it leads to. The first that has an emote counts. */
function perform(action: Action, quests: Quests, events: Events): number[] {
  const { kind, message, stat = 0, amount, min = -Infinity, max = Infinity } = action;
  const name = bareName(message);
  const solves = quests.get(name) ?? 0;
  const bits = amount ?? 0;
  const fits = (value: number): boolean => value >= min && value <= max;
  const quest = (holds: boolean): number[] => [holds ? Category.questSuccess : Category.questFailure];
  const test = (holds: boolean): number[] => [holds ? Category.testSuccess : Category.testFailure];
  const number = (value: number | undefined): number[] =>
    value === undefined ? [Category.testNoQuality, ...test(fits(0))] : test(fits(value));

  switch (kind) {
    case 'say':
    case 'askYesOrNo':
    case 'generate':
      return [];
    case 'goto':
      return [Category.gotoSet];
    case 'isEventOn':
      return [events.isOn(message) ? Category.eventSuccess : Category.eventFailure];
    case 'hasQuest':
      return quest(quests.has(name));
    case 'hasSolves':
      return quest(fits(solves));
    case 'hasBits':
      return quest(quests.has(name) && (solves & bits) === bits);
    case 'lacksBits':
      return quest((solves & bits) === 0);
    case 'tryQuest':
      quests.set(name, solves + 1);
      return quest(solves === 0);
    case 'solveQuest':
      quests.set(name, solves + (amount ?? 1));
      return [];
    case 'eraseQuest':
      quests.delete(name);
      return [];
    case 'setSolves':
      quests.set(name, amount ?? 0);
      return [];
    case 'setBits':
      quests.set(name, solves | bits);
      return [];
    case 'hasFellowsQuest':
      // ACE is silent to a player alone if there is no such emote. Nobody can join a fellowship here to hear the rest.
      return [Category.questNoFellow, Category.questFailure];
    case 'hasFellows':
      return [Category.testNoFellow, Category.fellowsFailure];
    case 'hasTitles':
      return [fits(1) ? Category.titlesSuccess : Category.titlesFailure];
    case 'hasRoom':
      return test(true);
    case 'hasWholeNumber':
      return number(NEWCOMER_NUMBERS[stat]);
    case 'hasOtherNumber':
      return number(undefined);
    case 'hasFlagOrText':
      return [Category.testNoQuality, Category.testFailure];
    case 'hasAttribute':
      return number(NEWCOMER_ATTRIBUTE);
    case 'hasSkill':
      return number(0);
    case 'hasEarned':
      return test(false);
  }
}

/** A line about a quest's timer or a fellowship has nothing to say here, and is left out. */
function fillIn(line: string, { name = '', level = 0, title = '', heritageName = '' }: Weenie): string {
  const values: Partial<Record<string, string>> = {
    '%n': name,
    '%mn': name,
    '%ml': String(level),
    '%mt': title,
    '%mh': heritageName,
    '%s': 'traveller',
    '%tn': 'traveller',
    '%tl': '1',
    '%tt': 'Adventurer',
    '%th': 'Aluvian',
  };
  if (line.match(PLACEHOLDER)?.some((placeholder) => values[placeholder] === undefined)) return '';
  return line.replace(PLACEHOLDER, (placeholder) => values[placeholder]!).trim();
}

/** Empty, if it says nothing. */
export function speechOf(weenie: Weenie, events: Events): string {
  const { emotes = [] } = weenie;
  const lines: string[] = [];
  const quests: Quests = new Map();
  // Emotes can lead to each other in a ring.
  const followed = new Set<Emote>();
  const find = (category: number, label?: string): Emote | undefined =>
    likeliest(emotes.filter((emote) => emote.category === category && (!label || emote.label === label)));

  function follow(emote: Emote | undefined): void {
    if (!emote || followed.has(emote)) return;
    followed.add(emote);
    for (const action of emote.actions.toSorted((a, b) => a.order - b.order)) {
      if (action.kind === 'say' || action.kind === 'askYesOrNo') lines.push(fillIn(action.message, weenie));
      const next = perform(action, quests, events).map((category) => find(category, action.message.toLowerCase()));
      follow(next.find(Boolean));
    }
  }
  follow(find(Category.use));
  if (weenie.type === WeenieType.vendor) follow(find(Category.vendor));
  return lines.filter(Boolean).join('\n');
}
