import { rgbOf } from '@portalspace/space';
import { bumps, imageOf, mix } from './painting.ts';

const [DEEP, SHALLOW] = [0x22638e, 0x2b7199].map(rgbOf);

/** For the sea of any world that has no water of its own. */
export const WATER_IMAGE = imageOf((u, v) => mix(DEEP, SHALLOW, 0.5 + 0.7 * bumps(u, v, 6) + 0.4 * bumps(u, v, 17)));
