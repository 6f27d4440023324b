import type { GameTime } from '@portalspace/dat';

export const CALENDAR: GameTime = {
  zeroTimeOfYear: 0,
  zeroYear: 1,
  dayLength: 2 * 60 * 60,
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
