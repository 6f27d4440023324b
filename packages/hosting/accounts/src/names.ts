import { foldName } from '@portalspace/protocol';
import toPrototypes from 'unhomoglyph';

/** The same for texts that Unicode lists as confusable: the skeleton of UTS #39. */
const skeletonOf = (text: string): string =>
  toPrototypes(text.normalize('NFD').replace(/\p{Default_Ignorable_Code_Point}/gu, '')).normalize('NFD');

/** Letters of other scripts, and a capital I where a small L would be read. */
const DISGUISES = /\P{ASCII}+|(?<=\p{Ll})I+/gu;

/** Small capitals, which Unicode does not list with their letters. Cyrillic к, м and т have them as skeletons. */
const SMALL_CAPITALS = 'ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡʏᴢĸʍ';
const THEIR_LETTERS = 'abcdefghijklmnopqrstuvwyzkm';
const WORD = /[\p{L}\p{M}]+/gu;

/** As a reader of Latin letters takes it. A word with none keeps its small capitals, so Том is not Tom. */
function readAsLatin(name: string): string {
  const letterOf = (each: string): string => THEIR_LETTERS[SMALL_CAPITALS.indexOf(each)] ?? each;
  // The palochka is a bare stroke, which Unicode 13 lists with i.
  return name
    .replaceAll('\u04cf', 'l')
    .replace(WORD, (word) =>
      /\p{Script=Latin}/u.test(word)
        ? word.replace(/\P{ASCII}/gu, (each) => Array.from(skeletonOf(letterOf(each)), letterOf).join(''))
        : word,
    );
}

const ALPHABETS = ['Latin', 'Cyrillic', 'Greek', 'Armenian'].map((script) => new RegExp(`\\p{Script=${script}}`, 'gu'));
/** Chinese, Japanese and Korean are commonly written together with Latin letters. */
const NEVER_FOREIGN =
  /[\p{M}\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Bopomofo}\p{Script=Common}]/u;

/** If a word is mostly of one alphabet and has foreign letters: the folded names that differ only in those. */
function patternOfMixed(name: string): RegExp | undefined {
  const escaped = foldName(name).replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const pattern = escaped.replace(WORD, (word) => {
    const letters = Array.from(word);
    const home = ALPHABETS.find((alphabet) => 2 * (word.match(alphabet)?.length ?? 0) >= letters.length);
    if (!home) return word;
    return letters.map((letter) => (letter.match(home) || NEVER_FOREIGN.test(letter) ? letter : home.source)).join('');
  });
  return pattern === escaped ? undefined : new RegExp(`^${pattern}$`, 'u');
}

/**
 * A letter and its capital have different look-alikes, so a name is known both by how it is shown and by how it folds.
 * The two are never compared with each other, or Ian would be taken for Lan.
 */
function shapesOf(name: string): Set<string> {
  const folded = [name, name.replace(DISGUISES, skeletonOf), readAsLatin(name)].map(
    (each) => `folded ${skeletonOf(foldName(each))}`,
  );
  return new Set([`shown ${skeletonOf(name)}`, ...folded]);
}

/** Who holds each name. */
export class Names {
  readonly #ids = new Map<string, string>();
  /** How many names have each shape. Accounts that are older than the rule may share one. */
  readonly #shapes = new Map<string, number>();

  add(name: string, id: string): void {
    this.#ids.set(foldName(name), id);
    this.#countShapes(name, 1);
  }

  delete(name: string): void {
    this.#ids.delete(foldName(name));
    this.#countShapes(name, -1);
  }

  holderOf(name: string): string | undefined {
    return this.#ids.get(foldName(name));
  }

  /** The holders of the names that contain the text. */
  search(text: string): string[] {
    const wanted = foldName(text);
    const found = [];
    for (const [name, id] of this.#ids) if (name.includes(wanted)) found.push(id);
    return found;
  }

  /** Whether it could be mistaken, in any letter case, for a name that is held, other than `except`. */
  hasLookAlike(name: string, except?: string): boolean {
    const own = except === undefined ? undefined : shapesOf(except);
    if ([...shapesOf(name)].some((shape) => (this.#shapes.get(shape) ?? 0) > (own?.has(shape) ? 1 : 0))) return true;
    const pattern = patternOfMixed(name);
    if (!pattern) return false;
    const ownName = except && foldName(except);
    for (const held of this.#ids.keys()) if (pattern.test(held) && held !== ownName) return true;
    return false;
  }

  #countShapes(name: string, change: 1 | -1): void {
    for (const shape of shapesOf(name)) {
      const count = (this.#shapes.get(shape) ?? 0) + change;
      if (count > 0) this.#shapes.set(shape, count);
      else this.#shapes.delete(shape);
    }
  }
}
