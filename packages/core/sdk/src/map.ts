import type { Player } from './entities.ts';
import type { Where } from './space.ts';
import type { Color } from './values.ts';

/** A spot on one player's world map. */
export interface MapPin {
  at: Where;
  label: string;
  color?: Color;
  /** A line such as `/recall camp`. If set, the map offers to go there by running it. */
  command?: string;
  /** A line such as `/unbookmark camp`. If set, the map offers to remove the pin by running it. */
  removeCommand?: string;
}

/** What one viewer's world map is about to show. A handler may change any of it. */
export interface MapView {
  /** Absent for a spectator. */
  readonly viewer: Player | undefined;
  /** At first, all the others who are not hidden from the viewer. */
  players: Player[];
  /** At first none. Up to 256 are shown. */
  pins: MapPin[];
  /** A command such as `/tp`. If set, the map offers to go to any spot, by running it with that place. */
  travelCommand: string | undefined;
}
