import type { JSX } from 'preact';

/** Strokes on a square of 24. */
export const PATHS = {
  select: 'M6 3l13 9-6 1.5-3 6.5Z',
  place: 'M12 3l8 4.5v9L12 21l-8-4.5v-9ZM4 7.5l8 4.5 8-4.5M12 12v9',
  terrain: 'M2 19l7-13 4.5 8 2.5-4 6 9Z',
  undo: 'M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
  redo: 'M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3',
  ground: 'M12 3v11M7 10l5 5 5-5M4 20h16',
  grid: 'M9 3v18M15 3v18M3 9h18M3 15h18',
  raise: 'M2 20c5 0 5-7 10-7s5 7 10 7M12 9V3M9 6l3-3 3 3',
  lower: 'M2 14c5 0 5 7 10 7s5-7 10-7M12 4v9M9 10l3 3 3-3',
  flatten: 'M2 20l5-7h10l5 7M5 8h14',
  smooth: 'M2 15c3-6 7-6 10-2s7 4 10-2',
  paint: 'M20 3l-9 10 2 2ZM10 14c-4 0-2 5-6 6 5 2 9-1 8-4',
  road: 'M8 3L4 21M16 3l4 18M12 5v2M12 11v2M12 17v3',
  unroad: 'M7 3L3 21M17 3l4 18M9 10l6 6M15 10l-6 6',
  restore: 'M4 4v5h5M4.5 9A8 8 0 1 1 4 13',
  script: 'M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14',
  pin: 'M12 21c-2-4-7-7-7-11a7 7 0 0 1 14 0c0 4-5 7-7 11ZM12 8v3',
};

export const Strokes = ({ path }: { path: string }): JSX.Element => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={path} />
  </svg>
);

export const Icon = ({ name }: { name: keyof typeof PATHS }): JSX.Element => <Strokes path={PATHS[name]} />;
