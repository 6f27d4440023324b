// A world's saves as JSON Lines: a header, a line for each player, a line for each value, and a closing line.
import { Refusal } from '@portalspace/common';
import { checkKey, encodeValue, type SavedValue } from '@portalspace/runtime';
import { z } from 'zod';
import type { WorldSaves } from './saved-worlds.ts';

export const SAVES_FORMAT = 'portalspace-saves';
/** A later release must go on reading every earlier one. */
const SAVES_VERSION = 1;
/** Room for the largest value, even with every character escaped. */
export const SAVES_LINE_LENGTH_MAX = 8 * 1024 * 1024;

const header = z.object({
  format: z.literal(SAVES_FORMAT),
  version: z.int().min(1),
  ageSeconds: z.number().min(0).default(0),
});
const player = z.strictObject({
  player: z
    .int()
    .min(1)
    .refine((id) => id % 2 === 1, "a player's number is odd"),
  name: z.string().optional(),
  account: z.string().min(1).max(128).optional(),
  /** Null for one who has been only in the game's other worlds. */
  at: z
    .strictObject({
      x: z.number(),
      y: z.number(),
      z: z.number().optional(),
      cell: z.uint32().optional(),
      heading: z.number().optional(),
    })
    .nullable(),
  /** The game's other world that they last left. */
  in: z.string().max(64).optional(),
});
const value = z.strictObject({
  player: z.int().min(1).optional(),
  plugin: z.string().min(1).max(256),
  key: z.string(),
  value: z.unknown(),
});
const closing = z.strictObject({ end: z.literal(true) });

export type PlayerLine = z.infer<typeof player> & { line: number };

const lineOf = (fields: object): string => `${JSON.stringify(fields)}\n`;

function valueLine({ playerId, plugin, key, json }: SavedValue): string {
  const address = JSON.stringify({ player: playerId || undefined, plugin, key });
  return `${address.slice(0, -1)},"value":${json}}\n`;
}

export async function* formatSaves(world: string, { ageSeconds, players, values }: WorldSaves): AsyncGenerator<string> {
  yield lineOf({ format: SAVES_FORMAT, version: SAVES_VERSION, world, ageSeconds });
  for (const { id, name, key, place, lastWorld } of players)
    yield lineOf({ player: id, name, account: key, at: place ?? null, in: lastWorld });
  for await (const page of values) yield page.map(valueLine).join('');
  yield lineOf({ end: true });
}

/** Reads one file. Whatever is wrong with it is a `Refusal` that names the line. */
export class SavesReader {
  ageSeconds = 0;
  /** By number. */
  readonly players = new Map<number, PlayerLine>();
  readonly #file: string;
  readonly #addresses = new Set<string>();
  #line = 0;
  #stage: 'header' | 'rows' | 'closed' = 'header';

  constructor(file: string) {
    this.#file = file;
  }

  get valueCount(): number {
    return this.#addresses.size;
  }

  /** The values among each group of lines. The other fields are complete once this has ended. */
  async *readValues(groups: AsyncIterable<string[]>): AsyncGenerator<SavedValue[]> {
    for await (const lines of groups) yield lines.flatMap((text) => this.#read(text) ?? []);
    if (this.#stage === 'header') throw this.#notSaves();
    if (this.#stage === 'rows')
      throw new Refusal(`${this.#file} is cut short: its last line should be {"end":true}. Copy it again.`);
  }

  #read(text: string): SavedValue | undefined {
    this.#line++;
    if (text.trim() === '') return undefined;
    if (this.#stage === 'header' && !text.includes(SAVES_FORMAT)) throw this.#notSaves();
    try {
      return this.#take(JSON.parse(text));
    } catch (error) {
      const [issue] = error instanceof z.ZodError ? error.issues : [];
      const cause = issue ? [...issue.path, issue.message].join(': ') : (error as Error).message;
      throw new Refusal(`${this.#file}, line ${this.#line}: ${cause}`);
    }
  }

  #take(parsed: unknown): SavedValue | undefined {
    const row = z.looseObject({}).parse(parsed);
    if (this.#stage === 'closed') throw new Error('nothing may follow {"end":true}.');
    if (this.#stage === 'header') this.#takeHeader(header.parse(row));
    else if ('plugin' in row || 'value' in row) return this.#takeValue(value.parse(row));
    else if (closing.safeParse(row).success) this.#stage = 'closed';
    else this.#takePlayer(player.parse(row));
    return undefined;
  }

  #takeHeader({ version, ageSeconds }: z.infer<typeof header>): void {
    if (version > SAVES_VERSION) throw new Error('a newer Portalspace wrote this file. Upgrade, and try again.');
    this.ageSeconds = ageSeconds;
    this.#stage = 'rows';
  }

  #takePlayer(row: z.infer<typeof player>): void {
    const earlier = this.players.get(row.player);
    if (earlier) throw new Error(`player ${row.player} is on line ${earlier.line} too.`);
    this.players.set(row.player, { ...row, line: this.#line });
  }

  #takeValue({ player: playerId = 0, plugin, key, value: stored }: z.infer<typeof value>): SavedValue {
    checkKey(key);
    const address = JSON.stringify([playerId, plugin, key]);
    if (this.#addresses.has(address)) throw new Error(`an earlier line sets ${JSON.stringify(key)} too.`);
    this.#addresses.add(address);
    return { playerId, plugin, key, json: encodeValue(key, stored) };
  }

  #notSaves(): Refusal {
    return new Refusal(`${this.#file} is not a file that "portalspace saves export" wrote.`);
  }
}
