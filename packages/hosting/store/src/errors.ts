import { Refusal } from '@portalspace/common';

/** The database cannot be reached just now, and the same call may work later. The message says why, as a clause. */
export class Unavailable extends Error {}

/** Another server has taken over, so this one may write no more. */
export class FencedOut extends Refusal {
  constructor() {
    super('This server went too long without reaching the database, and has lost its place there to another.');
  }
}

const KINDS = { FencedOut, Unavailable, Refusal };
type Kind = keyof typeof KINDS;

/** On the way to another thread an error loses its class, and SQLite's own lose their message. */
export function packError(error: Error): Error {
  return new Error(error.message, { cause: Object.entries(KINDS).find(([, kind]) => error instanceof kind)?.[0] });
}

export function unpackError(error: Error): Error {
  return Object.hasOwn(KINDS, error.cause as Kind) ? new KINDS[error.cause as Kind](error.message) : error;
}
