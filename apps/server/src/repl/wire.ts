// What `portalspace repl` and the server say to each other, as one line of JSON each.
import type { ConsoleReply } from '@portalspace/protocol';

/** In the data folder, where only the server's user can read it. */
export const ADDRESS_FILE = 'repl.json';
export const LANGUAGES = ['js', 'lua', 'fennel'] as const;
export type Language = (typeof LANGUAGES)[number];
/** Of one piece of code, with all its lines. */
export const CODE_LENGTH_MAX = 1_000_000;

export interface Address {
  socket: string;
  key: string;
}

/**
 * The command makes this file in the data folder, and the server deletes it. So each knows that the other can write
 * there, also where files have no modes, and also if the folder is a copy of a running server's.
 */
export const knockFileOf = (knock: string): string => `repl-${knock}.tmp`;

export interface Hello {
  key: string;
  knock: string;
  language: Language;
  world: string | undefined;
}

/** Each is answered, one after another, but for `interrupt`, which ends the wait for the one before it. */
export type Request = { type: 'evaluate' | 'complete'; code: string } | { type: 'clear' | 'interrupt' };

/** The answer to a hello has the world's id as its text. `printed` can come at any time. */
export type Answer = (ConsoleReply & { names?: string[]; warning?: string }) | { printed: string[] };
