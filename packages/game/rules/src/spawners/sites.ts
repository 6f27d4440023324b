// Where the copies of one prefab may stand.
import type { Place, PluginContext, Scope } from 'portalspace';
import type { Site } from './pieces.ts';

/** Players in one square of this side share a search for a rule's sites. */
const SQUARE_METERS = 128;

/** Is asked at each check. */
export type Sites = () => Iterable<Site>;

export const keyOf = ({ x, y, heading = 0 }: Place): string => `${x} ${y} ${heading}`;

/** Those of the land rule with this name that lie within `meters` of a player, and some more. */
export function followRule(owner: PluginContext, name: string, meters: number): Sites {
  let searched = new Map<string, Site[]>();
  function search(middle: Place): Site[] {
    const found: Site[] = [];
    owner.task(async () => found.push(...(await owner.land.sites(name, middle, meters + SQUARE_METERS))));
    return found;
  }
  return () => {
    const earlier = searched;
    searched = new Map();
    for (const { position } of owner.players.all()) {
      const [x, y] = [position.x, position.y].map((along) => (Math.floor(along / SQUARE_METERS) + 0.5) * SQUARE_METERS);
      const key = keyOf({ x, y });
      if (!searched.has(key)) searched.set(key, earlier.get(key) ?? search({ x, y }));
    }
    return [...searched.values()].flat();
  };
}

interface Plot {
  scope: Scope;
  holders: number;
  /** Once its ground is level. */
  site?: Site;
}

/** The places that a plugin or a builder has chosen, each with its level ground. */
export class Plots {
  readonly #owner: PluginContext;
  readonly #radius: number;
  readonly #plots = new Map<string, Plot>();

  constructor(owner: PluginContext, radius: number) {
    this.#owner = owner;
    this.#radius = radius;
  }

  /** For as long as `holder` lasts. `floor` is its height if there turns out to be no ground. */
  hold(holder: PluginContext, place: Place, floor: number): void {
    const plot = this.#plots.get(keyOf(place)) ?? this.#level(place, floor);
    this.#plots.set(keyOf(place), plot);
    plot.holders++;
    holder.onDispose(() => plot.holders--);
  }

  /** Levelling may have a placement come alive anew, so a plot outlasts its holder until this is next called. */
  sites(): Site[] {
    for (const [key, { holders, scope }] of this.#plots) if (holders === 0 && this.#plots.delete(key)) scope.dispose();
    return [...this.#plots.values()].flatMap(({ site }) => site ?? []);
  }

  #level(place: Place, floor: number): Plot {
    const { x, y, z, heading = 0 } = place;
    const plot: Plot = { scope: this.#owner.scope(), holders: 0 };
    plot.scope.task(async () => {
      const isIndoors = this.#owner.world.isIndoors(place);
      const ground = isIndoors ? undefined : await plot.scope.land.flatten({ x, y, z, heading }, this.#radius);
      const isAloft = !ground || z !== undefined;
      plot.site = { x, y, z: ground?.z ?? floor, heading, isAloft, cell: isIndoors ? place.cell : undefined };
    });
    return plot;
  }
}
