import type { Recording } from './recording.ts';

const THREAD = { pid: 1, tid: 1 };

/** A recording in the JSON object form of the Trace Event format. Times are in microseconds. */
export function traceOf({ rows, ticks }: Recording, world: string): object {
  const traced = ticks.filter(({ spans }) => spans.length > 0);
  const firstMs = traced[0]?.spans.reduce((least, { startMs }) => Math.min(least, startMs), Infinity);
  // Viewers nest events by their times alone, so it is the ends that are rounded, which keeps a child inside its parent.
  const microsecondsAt = (ms: number): number => Math.round((ms - firstMs + 1) * 1000);
  function complete(name: string, cat: string, startMs: number, ms: number, args = {}): object {
    const ts = microsecondsAt(startMs);
    return { name, cat, ph: 'X', ts, dur: microsecondsAt(startMs + ms) - ts, ...THREAD, args };
  }
  const naming = (name: string, given: string): object => ({
    name,
    cat: '__metadata',
    ph: 'M',
    ts: 0,
    ...THREAD,
    args: { name: given },
  });
  const events = traced.flatMap(({ number, startMs, ms, spans }) => {
    // A span is recorded when it ends, and so after its children. Of two that start together, the parent must be first.
    const inOrder = spans.toReversed().toSorted((a, b) => a.startMs - b.startMs);
    const inside = inOrder.map((span) => complete(rows[span.row].name, rows[span.row].kind, span.startMs, span.ms));
    const between = inOrder.filter((span) => span.startMs < startMs).length;
    return inside.toSpliced(between, 0, complete('tick', 'tick', startMs, ms, { number }));
  });
  return { traceEvents: [naming('process_name', 'Portalspace'), naming('thread_name', world), ...events] };
}
