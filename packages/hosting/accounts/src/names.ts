import { foldName } from '@portalspace/protocol';
import toPrototypes from 'unhomoglyph';

/** The same for texts that Unicode lists as confusable: the skeleton of UTS #39. */
const skeletonOf = (text: string): string =>
  toPrototypes(text.normalize('NFD').replace(/\p{Default_Ignorable_Code_Point}/gu, '')).normalize('NFD');

/** Letters of other scripts, and a capital I where a small L would be read. */
const DISGUISES = /\P{ASCII}+|(?<=\p{Ll})I+/gu;

/**
 * A letter and its capital have different look-alikes, so a name is known both by how it is shown and by how it folds.
 * The two are never compared with each other, or Ian would be taken for Lan.
 */
function shapesOf(name: string): Set<string> {
  const folded = [name, name.replace(DISGUISES, skeletonOf)].map((each) => `folded ${skeletonOf(foldName(each))}`);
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
    return [...shapesOf(name)].some((shape) => (this.#shapes.get(shape) ?? 0) > (own?.has(shape) ? 1 : 0));
  }

  #countShapes(name: string, change: 1 | -1): void {
    for (const shape of shapesOf(name)) {
      const count = (this.#shapes.get(shape) ?? 0) + change;
      if (count > 0) this.#shapes.set(shape, count);
      else this.#shapes.delete(shape);
    }
  }
}
