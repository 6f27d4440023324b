import type { MapSpot } from '@portalspace/protocol';
import { titleOfPlace } from '@portalspace/space';

export interface NamedPlace extends MapSpot {
  /** Its name as it is printed. */
  title: string;
  isMajor: boolean;
  /** It is printed at up to this many metres to a pixel, which keeps it clear of every more important one. */
  metersPerPixelMax: number;
}

/** About what a label takes, in pixels. */
const LABEL = { letter: 8, spare: 16, height: 30 };
/** An import lists its towns first, and then thousands of places that portals lead to. */
const MAJORS_MAX = 80;
/** For the others: outdoors, indoors, details, and those that are never printed. */
const MINOR_METERS_PER_PIXEL_MAX = [10, 0.8, 0.8, 0];
/** A place named after another, such as `inn-door`, is a detail of it, and is not printed this near to it. */
const DETAIL_METERS = 12;

/** Most important first: those outdoors, then those indoors, then details, each in the order given. */
export function rankPlaces(spots: MapSpot[]): NamedPlace[] {
  const byName = new Map(spots.map((spot) => [spot.name, spot]));
  const tiers = spots.map((spot) => {
    const whole = spot.name.includes('-') ? byName.get(spot.name.replace(/-[^-]*$/, '')) : undefined;
    const isHidden =
      spot.layer === 'dungeon' || (whole && Math.hypot(whole.x - spot.x, whole.y - spot.y) < DETAIL_METERS);
    return { spot, tier: isHidden ? 3 : whole ? 2 : spot.layer === 'indoors' ? 1 : 0 };
  });
  const ranked: NamedPlace[] = [];
  for (const { spot, tier } of tiers.toSorted((a, b) => a.tier - b.tier)) {
    const title = titleOfPlace(spot.name);
    const isMajor = tier === 0 && ranked.length < MAJORS_MAX;
    let limit = isMajor ? Infinity : MINOR_METERS_PER_PIXEL_MAX[tier];
    for (const other of limit > 0 ? ranked : []) {
      const width = (LABEL.letter * (title.length + other.title.length)) / 2 + LABEL.spare;
      const touching = Math.max(Math.abs(spot.x - other.x) / width, Math.abs(spot.y - other.y) / LABEL.height);
      if (touching < other.metersPerPixelMax) limit = Math.min(limit, touching);
    }
    ranked.push({ ...spot, title, isMajor, metersPerPixelMax: limit });
  }
  return ranked;
}
