import { formatId } from '@portalspace/common';
import type { Place, Vec3 } from '@portalspace/space';

/** A view of the bundled world, in metres east, north and up from one of its named places. */
interface Viewpoint {
  place: string;
  eye: Vec3;
  target: Vec3;
  time: string;
}

export const VIEWPOINTS = {
  'town-day': { place: 'town', eye: [4, -9, 3.2], target: [-6, 18, 5.5], time: '10:00' },
  'town-dusk': { place: 'town', eye: [7, -1, 2], target: [-20, 14, 6], time: '19:12' },
  'town-above': { place: 'town', eye: [34, -62, 30], target: [-5, 30, 14], time: '08:30' },
  inside: { place: 'inn', eye: [-2.5, 1.5, 1.7], target: [1, -6, 1.3], time: '10:00' },
  dungeon: { place: 'throne', eye: [-7, 0.6, 2], target: [8, -0.2, 1.8], time: '12:00' },
  forest: { place: 'forest', eye: [-10, 4, 2.2], target: [0, 0, 3.5], time: '16:00' },
  lake: { place: 'lake', eye: [6, -7, 3], target: [45, 35, 6], time: '16:00' },
  peak: { place: 'peak', eye: [5, 4, 22], target: [-40, -500, -130], time: '10:00' },
} satisfies Record<string, Viewpoint>;

/** The page's parameters for a viewpoint. */
export function queryOf({ place, eye, target, time }: Viewpoint, places: Map<string, Place>): Record<string, string> {
  const { x, y, z = 0, cell } = places.get(place)!;
  const format = (offset: Vec3): string => [x, y, z].map((meters, i) => Number((meters + offset[i]).toFixed(2))).join();
  return { eye: format(eye), target: format(target), ...(cell && { cell: formatId(cell) }), time };
}
