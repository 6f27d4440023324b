// What draws vehicles and sounds their engines is fetched when the first comes into sight.
type Kit = typeof import('./shows.ts');

const RETRY_MS = 10_000;

let kit: Kit | undefined;
let dueMs = 0;

/** Nothing until it has come. */
export function vehicleKit(): Kit | undefined {
  if (kit || performance.now() < dueMs) return kit;
  dueMs = Infinity;
  import('./shows.ts').then(
    (fetched) => (kit = fetched),
    () => (dueMs = performance.now() + RETRY_MS),
  );
  return undefined;
}
