import type { GameTime } from '@portalspace/dat';

const DAY_SECONDS = 7200;

/** A new world's clock starts at nine in the morning, which leaves most of an hour before dusk. */
export const CALENDAR: GameTime = {
  zeroTimeOfYear: (9 / 24) * DAY_SECONDS,
  zeroYear: 1,
  dayLength: DAY_SECONDS,
  daysPerYear: 120,
  yearSpec: 'A.L.',
  timesOfDay: [
    { start: 0, isNight: true, name: 'Small Hours' },
    { start: 0.2, isNight: false, name: 'Dawn' },
    { start: 0.29, isNight: false, name: 'Morning' },
    { start: 0.5, isNight: false, name: 'Afternoon' },
    { start: 0.75, isNight: false, name: 'Dusk' },
    { start: 0.85, isNight: true, name: 'Night' },
  ],
  weekDays: ['Bakeday', 'Washday', 'Marketday', 'Netday', 'Fairday', 'Restday'],
  seasons: ['Spring', 'Summer', 'Autumn', 'Winter'].map((name, i) => ({ startDay: 30 * i, name })),
};
