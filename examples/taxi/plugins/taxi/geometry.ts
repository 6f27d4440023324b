import { distance, type Entity, type Point } from 'portalspace';

/** In compass degrees. */
export const headingTo = (from: Point, to: Point): number => (Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI;

/** How many degrees to its right a point lies, from −180 to 180. */
export const bearingOf = ({ position, heading }: Entity, point: Point): number =>
  ((headingTo(position, point) - heading + 900) % 360) - 180;

export const lengthOf = (route: Point[]): number =>
  route.slice(1).reduce((sum, point, i) => sum + distance(point, route[i]), 0);
