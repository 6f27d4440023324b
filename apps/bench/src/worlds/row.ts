/** One figure of the `worlds` benchmark. It meets its target if it is no higher. */
export interface Row {
  /** Its key in the JSON. */
  name: string;
  what: string;
  value: number;
  unit: 'ms' | 'MB' | 's';
  target?: number;
}

/** Is given an empty folder. */
export type Measure = (folder: string) => Promise<Row[]>;
