// What draws vehicles is fetched when the first comes into sight.
import { lazily } from '../lazy-code.ts';

export const { peek: vehicleKit, load: loadVehicleKit } = lazily(() => import('./shows.ts'));
