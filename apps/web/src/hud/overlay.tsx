import { formatId } from '@portalspace/common';
import type { Point } from '@portalspace/space';
import type { JSX } from 'preact';
import type { Readings } from './state.ts';

const whole = (value: number): string => Math.round(value).toLocaleString('en');
const coordinates = ({ x, y, z }: Point): string => [x, y, z].map((meters) => meters.toFixed(1)).join(', ');

export function Overlay(readings: Readings): JSX.Element {
  const position = readings.avatar ?? readings.eye;
  const rows = {
    'Round trip': `${whole(readings.roundTripMs)} ms`,
    Received: `${whole(readings.bytesPerSecond)} B/s`,
    Corrections: whole(readings.corrections),
    'Others shown': `${whole(readings.delayMs)} ms late`,
    'In sight': whole(readings.entities),
    'Draw calls': whole(readings.drawCalls),
    Triangles: whole(readings.triangles),
    Quality: readings.quality,
    Position: coordinates(position),
    Cell: formatId(position.cell),
    Camera: coordinates(readings.eye),
    'Camera cell': formatId(readings.eye.cell),
  };
  return (
    <dl class="overlay" aria-label="Network and drawing stats">
      {Object.entries(rows).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
