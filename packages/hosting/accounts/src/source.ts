/** Where a connection comes from. */
export interface Source {
  /** As `networkOf` gives it. */
  address: string;
  /** As `browserOf` gives it. A program has none. */
  browser?: string;
  /** That of the page, such as `http://192.168.1.5:8080`. */
  origin?: string;
}
