/** A small set that keeps its storage from one use to the next. Only the first `count` items are in it. */
export interface Shortlist<T> {
  items: T[];
  count: number;
}

export const createShortlist = <T>(): Shortlist<T> => ({ items: [], count: 0 });

export function isListed<T>({ items, count }: Shortlist<T>, item: T): boolean {
  for (let i = 0; i < count; i++) if (items[i] === item) return true;
  return false;
}

export function enlist<T>(list: Shortlist<T>, item: T): void {
  if (!isListed(list, item)) list.items[list.count++] = item;
}
