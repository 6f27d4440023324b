import { TICKS_PER_SECOND, type VitalsSample } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatClock, formatCount, formatMs, formatRate, formatSpan } from './format.ts';

type Field = keyof VitalsSample;

interface ChartKind {
  title: string;
  field: Field;
  /** A second, fainter line. */
  aside?: { field: Field; label: string };
  format: (value: number) => string;
  /** The scale never ends below this, so that noise stays flat. */
  topMin: number;
  /** Above this the server is in trouble. */
  limit?: number;
}

const KINDS: ChartKind[] = [
  {
    title: 'Tick time',
    field: 'tickMs',
    aside: { field: 'tickMsMax', label: 'worst' },
    format: formatMs,
    topMin: 4,
    limit: 1000 / TICKS_PER_SECOND,
  },
  { title: 'Players', field: 'players', format: formatCount, topMin: 4 },
  { title: 'Entities', field: 'entities', format: formatCount, topMin: 10 },
  {
    title: 'Sent',
    field: 'bytesSent',
    aside: { field: 'bytesReceived', label: 'received' },
    format: formatRate,
    topMin: 10_000,
  },
  { title: 'Store lag', field: 'storeLagMs', format: formatMs, topMin: 100, limit: 1000 },
  { title: 'Refusals a second', field: 'refusals', format: formatCount, topMin: 4 },
];
const SPAN_MS_MIN = 60_000;

function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * [1, 2, 4, 6, 8, 10].find((step) => step * power >= value)!;
}

function Chart({ kind, samples }: { kind: ChartKind; samples: VitalsSample[] }): JSX.Element {
  const { title, field, aside, format, topMin, limit = Infinity } = kind;
  const [pointerX, setPointerX] = useState<number>();
  const latest = samples.at(-1)!;
  const spanMs = Math.max(SPAN_MS_MIN, latest.atMs - samples[0].atMs);
  const highest = Math.max(...samples.map((sample) => Math.max(sample[field], sample[aside?.field ?? field])));
  const top = roundUp(Math.max(topMin, 1.05 * highest));
  // Both in hundredths of the plot, from its top left.
  const xOf = ({ atMs }: VitalsSample): number => 100 - (100 * (latest.atMs - atMs)) / spanMs;
  const yOf = (value: number): number => 100 - (100 * value) / top;
  const lineOf = (name: Field): string =>
    samples.map((sample) => `${xOf(sample).toFixed(2)},${yOf(sample[name]).toFixed(2)}`).join(' ');
  const shown = samples.find((sample) => xOf(sample) >= (pointerX ?? 100)) ?? latest;

  function point({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    setPointerX((100 * (clientX - left)) / width);
  }

  return (
    <figure class={shown[field] > limit ? 'chart alarm' : 'chart'}>
      <figcaption>
        <h2>{title}</h2>
        <strong>{format(shown[field])}</strong>
        {aside && <span>{`${aside.label} ${format(shown[aside.field])}`}</span>}
      </figcaption>
      <div class="plot" onPointerMove={point} onPointerLeave={() => setPointerX(undefined)}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="grid" d="M0 0H100M0 50H100M0 100H100" />
          {limit < top && <path class="limit" d={`M0 ${yOf(limit)}H100`} />}
          <polygon points={`${xOf(samples[0])},100 ${lineOf(field)} 100,100`} />
          {aside && <polyline class="aside" points={lineOf(aside.field)} />}
          <polyline points={lineOf(field)} />
        </svg>
        <small>{format(top)}</small>
        <i style={{ left: `${xOf(shown)}%`, top: `${yOf(shown[field])}%` }} />
      </div>
      <footer>
        <small>{formatSpan(spanMs / 1000)} ago</small>
        <small>{shown === latest ? 'now' : formatClock(shown.atMs)}</small>
      </footer>
    </figure>
  );
}

export function Charts({ samples }: { samples: VitalsSample[] }): JSX.Element {
  return (
    <section class="charts">
      {samples.length > 0 && KINDS.map((kind) => <Chart key={kind.field} kind={kind} samples={samples} />)}
    </section>
  );
}
