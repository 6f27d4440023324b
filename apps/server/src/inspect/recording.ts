import { randomUUID } from 'node:crypto';
import type { Probe } from '@portalspace/common';
import { type Profile, PROFILED_TICKS_MAX, type ProfiledTick, type ProfileRow } from '@portalspace/protocol';

/** A trace of this many is some 10 MB of JSON. Beyond it the oldest ticks lose their spans, and keep their totals. */
export const SPANS_MAX = 100_000;
/** A plugin can name its events without end. Beyond this many rows, the rest share one. */
const ROWS_MAX = 2000;

/** Something that ran once. */
export interface Span {
  row: number;
  startMs: number;
  ms: number;
}

export interface RecordedTick extends ProfiledTick {
  startMs: number;
  /** With those of the handlers that ran between the tick before and this one. */
  spans: Span[];
}

const toMicrosecond = (ms: number): number => Math.round(ms * 1000) / 1000;

/** The latest ticks of one world, as a probe in its runtime has timed them. */
export class Recording implements Probe {
  readonly rows: ProfileRow[] = [];
  readonly ticks: RecordedTick[] = [];
  readonly #id = randomUUID();
  readonly #nowMs: () => number;
  /** By plugin, or by the kind with a slash before it, and then by name. */
  readonly #rowsByGroup = new Map<string, Map<string, number>>();
  #spent = new Map<number, ProfiledTick['spent'][number]>();
  #spans: Span[] = [];
  #spanCount = 0;
  #tickStartMs: number | undefined;
  #phase: Omit<Span, 'ms'> | undefined;
  #system: Omit<Span, 'ms'> | undefined;

  /** The clock must be the one that times handlers. */
  constructor(nowMs = (): number => performance.now()) {
    this.#nowMs = nowMs;
  }

  phase(name?: string): void {
    const nowMs = this.#nowMs();
    this.#end(this.#system, nowMs);
    this.#end(this.#phase, nowMs);
    this.#system = undefined;
    this.#phase = name === undefined ? undefined : { row: this.#rowOf('phase', '/phase', name), startMs: nowMs };
    this.#tickStartMs ??= nowMs;
    if (name === undefined) this.#endTick(this.#tickStartMs, nowMs);
  }

  system(name: string): void {
    const nowMs = this.#nowMs();
    this.#end(this.#system, nowMs);
    this.#system = { row: this.#rowOf('system', '/system', name), startMs: nowMs };
  }

  handler(plugin: string, what: string, startMs: number, ms: number, innerMs: number): void {
    this.#add({ row: this.#rowOf('handler', plugin, what), startMs, ms }, ms - innerMs);
  }

  /** Whoever has seen another recording gets all of this one. */
  since(recording: string | undefined, after: number): Profile {
    const ticks = this.ticks
      .filter(({ number }) => recording !== this.#id || number > after)
      .map(({ number, ms, spent }) => ({ number, ms: toMicrosecond(ms), spent }));
    return { recording: this.#id, rows: this.rows, ticks };
  }

  #rowOf(kind: ProfileRow['kind'], group: string, name: string): number {
    const names = this.#rowsByGroup.get(group) ?? new Map<string, number>();
    const known = names.get(name);
    if (known !== undefined) return known;
    if (this.rows.length >= ROWS_MAX && name !== 'others') return this.#rowOf(kind, group, 'others');
    this.#rowsByGroup.set(group, names.set(name, this.rows.length));
    return this.rows.push({ kind, name: kind === 'handler' ? `${group}: ${name}` : name }) - 1;
  }

  #end(open: Omit<Span, 'ms'> | undefined, nowMs: number): void {
    if (open) this.#add({ ...open, ms: nowMs - open.startMs }, nowMs - open.startMs);
  }

  #add(span: Span, ownMs: number): void {
    const total = this.#spent.get(span.row) ?? [span.row, 0, 0];
    total[1] += ownMs;
    total[2]++;
    this.#spent.set(span.row, total);
    if (this.#spans.length < SPANS_MAX) this.#spans.push(span);
  }

  #endTick(startMs: number, nowMs: number): void {
    const { ticks } = this;
    const spent = [...this.#spent.values()];
    for (const total of spent) total[1] = toMicrosecond(total[1]);
    ticks.push({ number: (ticks.at(-1)?.number ?? 0) + 1, startMs, ms: nowMs - startMs, spent, spans: this.#spans });
    this.#spanCount += this.#spans.length;
    if (ticks.length > PROFILED_TICKS_MAX) this.#spanCount -= ticks.shift()!.spans.length;
    for (let oldest = 0; this.#spanCount > SPANS_MAX; oldest++) this.#spanCount -= ticks[oldest].spans.splice(0).length;
    [this.#spent, this.#spans, this.#tickStartMs] = [new Map(), [], undefined];
  }
}
