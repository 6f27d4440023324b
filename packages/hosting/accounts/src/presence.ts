/** The players who are in the world, by account id. */
export interface Presence {
  has(id: string): boolean;
  keys(): Iterable<string>;
  tell(id: string, text: string): void;
  /** Ends their connection, and takes their avatar out. */
  dismiss(id: string, code: string, message: string): void;
}
