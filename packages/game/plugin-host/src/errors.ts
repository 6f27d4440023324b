/** What a context's awaited work rejects with when it ends. That is no failure, so it is not logged. */
export class Ended extends Error {
  override readonly name = 'AbortError';
}

/** A use of something that has been removed. Work that outlives its plugin runs into this, and is then not logged. */
export class Gone extends Error {}

export const isEnding = (error: unknown): boolean =>
  error instanceof Ended || (error instanceof Error && error.cause instanceof Ended);

/** A plugin may throw anything, even something that cannot be made into text. */
export function messageOf(error: unknown): string {
  try {
    return String(error instanceof Error ? error.message : error);
  } catch {
    return 'something that is not an error';
  }
}
