// What the traders were told, against what the database holds in the end.
import { itemsOf, type Receipt, type Reign } from './deeds.ts';

/** A value of the plugin's, as `saves export` writes it. */
export interface SavedValue {
  world: string;
  /** Absent for a world's own values and the game's. */
  playerName: string | undefined;
  key: string;
  value: unknown;
}

export interface Findings {
  lostWrites: string[];
  doubledItems: string[];
  doubleOwners: string[];
}

const highest = (numbers: Iterable<number>): number => [...numbers].reduce((a, b) => Math.max(a, b), 0);

function checkReigns(world: string, values: SavedValue[]): string[] {
  const reigns = new Map<string, Reign>();
  for (const { key, value } of values)
    if (key.startsWith('reign/')) reigns.set(key.slice('reign/'.length), value as Reign);
  const problems: string[] = [];
  const succeeded = new Set<string>();
  for (const { after } of reigns.values()) {
    if (!after) continue;
    if (succeeded.has(after.id)) problems.push(`Two owners of ${world} committed on top of the same one.`);
    if (reigns.get(after.id)?.beats !== after.beats)
      problems.push(`An owner of ${world} committed after it was replaced.`);
    succeeded.add(after.id);
  }
  return problems;
}

export class Books {
  receipts = 0;
  readonly #findings: Findings = { lostWrites: [], doubledItems: [], doubleOwners: [] };
  /** By trader. */
  readonly #acknowledged = new Map<string, number>();
  readonly #stamps = new Set<string>();
  readonly #counts = new Set<number>();
  #countsAsked = 0;

  acknowledgedOf(name: string): number {
    return this.#acknowledged.get(name) ?? 0;
  }

  noteCountAsked(): void {
    this.#countsAsked++;
  }

  enter(name: string, { number, isAmnesic, stamp, count }: Receipt): void {
    const { lostWrites } = this.#findings;
    this.receipts++;
    this.#acknowledged.set(name, Math.max(this.acknowledgedOf(name), number));
    if (isAmnesic) lostWrites.push(`At request ${number}, ${name}'s values lacked one that had been acknowledged.`);
    if (stamp !== undefined && this.#stamps.has(stamp)) lostWrites.push(`Two deeds were acknowledged as ${stamp}.`);
    if (count !== undefined && this.#counts.has(count)) lostWrites.push(`Two counts were acknowledged as ${count}.`);
    if (stamp !== undefined) this.#stamps.add(stamp);
    if (count !== undefined) this.#counts.add(count);
  }

  /** Takes every value of every lasting world, read after the cluster has been killed. */
  close(saved: SavedValue[]): Findings {
    const { lostWrites, doubledItems, doubleOwners } = this.#findings;
    const all = <Value>(wanted: string): (SavedValue & { value: Value })[] =>
      saved.filter(({ key }) => key === wanted) as never;

    const items = all<string[]>('items').flatMap(({ value }) => value);
    for (const [name, number] of this.#acknowledged) {
      if (!all<number[]>('done').some(({ playerName, value }) => playerName === name && value.includes(number)))
        lostWrites.push(`${name}'s request ${number} was acknowledged, and is not saved.`);
      for (const item of itemsOf(name)) {
        const copies = items.filter((other) => other === item).length;
        if (copies === 0) lostWrites.push(`The item ${item} is gone.`);
        if (copies > 1) doubledItems.push(`There are ${copies} of the item ${item}.`);
      }
    }

    const count = highest(all<number>('count').map(({ value }) => value));
    if (count < highest(this.#counts))
      lostWrites.push(`The counter is ${count}, and ${highest(this.#counts)} was acknowledged.`);
    if (count > this.#countsAsked) doubledItems.push(`The counter is ${count} after ${this.#countsAsked} requests.`);

    const stamps = [...this.#stamps].map((stamp) => stamp.split(' '));
    for (const world of new Set(stamps.map(([id]) => id))) {
      const own = saved.filter((value) => value.world === world && value.playerName === undefined);
      const deeds = (own.find(({ key }) => key === 'deeds')?.value as number | undefined) ?? 0;
      const told = highest(stamps.filter(([id]) => id === world).map(([, number]) => Number(number)));
      if (deeds < told) lostWrites.push(`${world} has saved ${deeds} deeds, and ${told} were acknowledged.`);
      doubleOwners.push(...checkReigns(world, own));
    }
    return this.#findings;
  }
}
