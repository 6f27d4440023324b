// A villa or a mansion has a cellar in another landblock, and a portal each way. While nobody owns it, both are open to all.
import type { TableReader } from '@portalspace/ace';
import { landblockOfCell } from '@portalspace/dats';
import type { Instance, Landblocks } from './landblocks.ts';
import { readSpot, type Spot } from './spot.ts';
import { type Weenie, WeenieType } from './weenies.ts';

export class Houses {
  /** By house id. */
  readonly #arrivals = new Map<number, Spot[]>();

  readonly table: TableReader = {
    insert: (row) => {
      const house = row.id('house_id');
      this.#arrivals.set(house, [...(this.#arrivals.get(house) ?? []), readSpot(row)]);
    },
    delete: (condition) => {
      if (!condition) this.#arrivals.clear();
      else if (condition.column !== 'house_id') return false;
      for (const house of condition?.values ?? []) this.#arrivals.delete(Number(house));
      return true;
    },
  };

  /** Where each house's portal leads, by its guid. If the data has no way back, that is to the other portal. */
  destinations(landblocks: Landblocks, weenies: ReadonlyMap<number, Weenie>): Map<number, Spot> {
    const portals = new Map<number, Instance[]>();
    for (const landblock of landblocks.ids) {
      const instances = landblocks.instancesOf(landblock);
      for (const portal of instances.filter(({ weenie }) => weenies.get(weenie)?.type === WeenieType.housePortal)) {
        const parent = instances.find(({ guid }) => guid === portal.parents[0]);
        const house = parent && weenies.get(parent.weenie)?.house;
        if (house !== undefined) portals.set(house, [...(portals.get(house) ?? []), portal]);
      }
    }
    const destinations = new Map<number, Spot>();
    for (const [house, its] of portals) {
      const spots = [...(this.#arrivals.get(house) ?? []), ...its.map(({ spot }) => spot)];
      for (const { guid, spot } of its) {
        const elsewhere = spots.find(({ cell }) => landblockOfCell(cell) !== landblockOfCell(spot.cell));
        if (elsewhere) destinations.set(guid, elsewhere);
      }
    }
    return destinations;
  }
}
