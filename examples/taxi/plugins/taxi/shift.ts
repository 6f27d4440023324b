import type { Door } from 'portalspace';

const FIRST_PAY = 10;

/** Someone who wants a ride. */
export interface Fare {
  model: string;
  to: Door;
}

/** All that a driver's game has to remember. It is plain data, so a new version of the plugin can go on from it. */
export interface Shift {
  /** How many fares in a row have arrived in time. */
  chain: number;
  /** The one who is in the taxi. */
  fare?: Fare;
  /** The time to deliver the fare, or without one, to find the next. There is no clock between chains. */
  clock?: { seconds: number; secondsLeft: number };
}

/** What the next fare pays: 10, 20, 40 and so on. */
export const payOf = ({ chain }: Shift): number => FIRST_PAY * 2 ** chain;

/** What the chain has paid so far. */
export const takingsOf = (shift: Shift): number => payOf(shift) - FIRST_PAY;

export const dollars = (amount: number): string => `$${amount.toLocaleString('en')}`;
