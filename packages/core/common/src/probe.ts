/** Is told what a tick is doing, and has the clock that the tick does without. */
export interface Probe {
  /** A phase of the tick begins, which ends the one before it. Without a name, the tick is over. */
  phase(name?: string): void;
  /** A system of the simulation begins, and lasts until the next system or phase. */
  system(name: string): void;
  /** A plugin's code has returned. `innerMs` of its time went to other handlers, which were reported before it. */
  handler(plugin: string, what: string, startMs: number, elapsedMs: number, innerMs: number): void;
}
