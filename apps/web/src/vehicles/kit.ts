// What draws vehicles and sounds their engines is fetched when the first comes into sight.
type Kit = typeof import('./shows.ts');

const RETRY_MS = 10_000;

let kit: Kit | undefined;
let dueMs = 0;

export const loadVehicleKit = async (): Promise<Kit> => (kit = await import('./shows.ts'));

/** Nothing until it has come. */
export function vehicleKit(): Kit | undefined {
  if (kit || performance.now() < dueMs) return kit;
  dueMs = Infinity;
  loadVehicleKit().catch(() => (dueMs = performance.now() + RETRY_MS));
  return undefined;
}
