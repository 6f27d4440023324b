// Which of a file's clips each motion plays, going by the words in their names.
import type { NamedMotion } from './model-variants.ts';

const split = (words: string): string[] => words.split(' ');

/**
 * The words that name each motion, and those that will do where no clip has one of them. A clip belongs to the first
 * motion here that it has a word of, so `Run_Shoot` is no run and `Falling Back Death` is no fall.
 */
const WORDS: [motion: NamedMotion, best: string[], lesser: string[]][] = [
  ['dead', split('death die dying dead'), split('defeat defeated')],
  ['shoot', split('shoot shooting'), split('firing')],
  ['attack', split('attack attacking slash'), split('punch punching bite stab swing headbutt kick')],
  ['hurt', split('hurt hit flinch'), split('damage damaged react reaction impact')],
  ['wave', split('wave waving'), split('greet greeting hello')],
  ['tread', split('tread treading'), []],
  ['swim', split('swim swimming'), []],
  ['climb', split('ladder'), split('climb climbing')],
  ['air', split('air fall falling'), split('jump jumping')],
  ['run', split('run running'), split('jog jogging sprint sprinting gallop')],
  ['walk', split('walk walking'), split('trot')],
  ['idle', split('idle idling'), split('stand standing')],
  ['on', split('on open opening'), []],
  ['off', split('off close closing'), []],
];
/** They say little against a clip. Nor does a single letter, as in `Hit_A`. */
const PLAIN = new Set(split('loop cycle anim animation action melee ranged forward fwd standing breathing base layer'));
/** They mark a special case, or only a part of the motion. */
const SPECIAL = new Set(
  split(
    'block spell spellcast back backward backwards strafe turn start end stop land landing to pose ' +
      'sit sitting lie crouch crouching up down rm kick',
  ),
);
const COST = { plain: 0.1, word: 1, lesser: 2.5, otherMotion: 4, special: 10 };

/** `Armature|Walk_Loop` and `walkLoop` both have the words walk and loop. `Swim_Idle` has the word tread. */
const wordsOf = (name: string): string[] =>
  name
    .slice(name.indexOf('|') + 1)
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/swim(ming)?[^a-z]*idle|idle[^a-z]*swim(ming)?/, 'tread')
    .match(/[a-z]+/g) ?? [];

const rowOf = (words: string[]): (typeof WORDS)[number] | undefined =>
  WORDS.find(([, best, lesser]) => words.some((word) => best.includes(word) || lesser.includes(word)));

function costOfWord(word: string, motion: NamedMotion): number {
  // `Jump_Idle` and `Jump_Loop` are the part of a jump that is spent in the air.
  if (motion === 'air' && (word === 'idle' || word === 'loop')) return -COST.word;
  if (SPECIAL.has(word)) return COST.special;
  if (word.length === 1 || PLAIN.has(word)) return COST.plain;
  const named = rowOf([word])?.[0];
  return named && named !== motion ? COST.otherMotion : COST.word;
}

/**
 * A clip's index for each motion that has one. Of two that suit equally, the first is taken. With `isStrict`, a
 * special case such as `Walk_Back` is never taken.
 */
export function chooseClips(names: string[], { isStrict = false } = {}): Map<NamedMotion, number> {
  const chosen = new Map<NamedMotion, { index: number; cost: number }>();
  names.forEach((name, index) => {
    const words = wordsOf(name);
    const row = rowOf(words);
    if (!row) return;
    const [motion, best] = row;
    const start = words.some((word) => best.includes(word)) ? 0 : COST.lesser;
    const cost = name === motion ? -Infinity : words.reduce((sum, word) => sum + costOfWord(word, motion), start);
    // Getting up is not standing still.
    if ((isStrict || (motion === 'idle' && start > 0)) && cost >= COST.special) return;
    if (cost < (chosen.get(motion)?.cost ?? Infinity)) chosen.set(motion, { index, cost });
  });
  return new Map(Array.from(chosen, ([motion, { index }]) => [motion, index]));
}
