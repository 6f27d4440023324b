/** About a second: as far back as a client remembers. */
export const HEADING_FRAMES = 32;

export interface Decks {
  /** By a deck's id, the ids of those who have boarded it. Some may have left since. */
  readonly riders: Map<number, Set<number>>;
  /** Headings by slot as clients were sent them, in a ring of ticks. */
  readonly headings: Float32Array[];
}

export const createDecks = (): Decks => ({
  riders: new Map(),
  headings: Array.from({ length: HEADING_FRAMES }, () => new Float32Array(0)),
});
